package dev.highwater.kafka.wire;

import dev.highwater.driver.Receipts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;

/** Keeps one fetch in flight to each leader, and delivers what comes back. */
final class Fetcher {
    /** Later versions know topics by id alone. */
    private static final short LAST_VERSION_WITH_NAMES = 12;

    private final Link link;
    private final Cursors cursors;
    private final Receipts receipts;
    private final RecordReader reader;
    private final FetchRequestData template;
    private final int partitionMaxBytes;
    private final Map<Node, FetchSession> sessions = new LinkedHashMap<>();
    private boolean paused;
    private boolean delivered;

    Fetcher(ConsumerConfig config, Link link, Cursors cursors, Receipts receipts) {
        this.link = link;
        this.cursors = cursors;
        this.receipts = receipts;
        reader = new RecordReader(receipts, config.getBoolean(ConsumerConfig.CHECK_CRCS_CONFIG));
        String isolation = config.getString(ConsumerConfig.ISOLATION_LEVEL_CONFIG);
        template = new FetchRequestData()
                .setMaxWaitMs(config.getInt(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG))
                .setMinBytes(config.getInt(ConsumerConfig.FETCH_MIN_BYTES_CONFIG))
                .setMaxBytes(config.getInt(ConsumerConfig.FETCH_MAX_BYTES_CONFIG))
                .setIsolationLevel(IsolationLevel.valueOf(isolation.toUpperCase(Locale.ROOT))
                        .id());
        partitionMaxBytes = config.getInt(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG);
    }

    void pause(boolean paused) {
        this.paused = paused;
    }

    /** Whether records were delivered since the last call. */
    boolean delivered() {
        boolean any = delivered;
        delivered = false;
        return any;
    }

    /** Returns when it should next be called, if nothing has happened on the sockets by then. */
    long fetchDue(long nowNanos) {
        if (cursors.changed()) {
            Map<Node, List<Cursor>> byLeader = cursors.byLeader(true);
            byLeader.keySet().forEach(leader -> sessions.computeIfAbsent(leader, FetchSession::new));
            sessions.forEach((leader, session) -> session.assign(byLeader.getOrDefault(leader, List.of())));
        }
        long nextNanos = Link.NEVER;
        for (FetchSession session : sessions.values()) {
            if (paused || session.isEmpty()) {
                continue;
            }
            if (session.dueNanos > nowNanos) {
                nextNanos = Math.min(nextNanos, session.dueNanos);
            } else if (link.ready(session.node)) {
                fetch(session);
            } else {
                nextNanos = Math.min(nextNanos, link.readyAtNanos(session.node));
            }
        }
        return nextNanos;
    }

    private void fetch(FetchSession session) {
        FetchRequestData request = template.duplicate();
        FetchTopic topic = new FetchTopic()
                .setTopic(link.topic().name())
                .setTopicId(link.topic().id());
        for (Cursor cursor : session.begin(request)) {
            topic.partitions()
                    .add(new FetchPartition()
                            .setPartition(cursor.partition)
                            .setCurrentLeaderEpoch(cursor.leaderEpoch)
                            .setFetchOffset(cursor.offset)
                            .setPartitionMaxBytes(partitionMaxBytes));
        }
        if (!topic.partitions().isEmpty()) {
            request.topics().add(topic);
        }
        short latest =
                topic.topicId().equals(Uuid.ZERO_UUID) ? LAST_VERSION_WITH_NAMES : ApiKeys.FETCH.latestVersion(false);
        var builder = new AbstractRequest.Builder<FetchRequest>(ApiKeys.FETCH, ApiKeys.FETCH.oldestVersion(), latest) {
            @Override
            public FetchRequest build(short version) {
                return new FetchRequest(request, version);
            }
        };
        link.send(session.node, builder, true, response -> receive(session, response));
    }

    private void receive(FetchSession session, ClientResponse response) {
        Errors error =
                response.responseBody() instanceof FetchResponse fetched ? fetched.error() : Link.fault(response);
        if (!Link.succeeded(error)) {
            session.failed(error == Errors.FETCH_SESSION_ID_NOT_FOUND ? 0 : link.retryAtNanos(1));
            return;
        }
        FetchResponseData data = ((FetchResponse) response.responseBody()).data();
        session.answered(
                data.sessionId(), data.throttleTimeMs() > 0 && data.responses().isEmpty());
        // The cursors stay where they are, so the broker sends these records again after the pause.
        if (paused) {
            return;
        }
        receipts.open();
        try {
            for (var topic : data.responses()) {
                for (PartitionData partition : topic.partitions()) {
                    receive(session, partition);
                }
            }
        } finally {
            receipts.close();
        }
    }

    private void receive(FetchSession session, PartitionData data) {
        Cursor cursor = cursors.get(data.partitionIndex());
        if (!session.holds(cursor)) {
            return;
        }
        Errors error = Errors.forCode(data.errorCode());
        if (error == Errors.OFFSET_OUT_OF_RANGE) {
            cursors.place(cursor, Cursor.UNKNOWN);
        } else if (cursors.succeeded(cursor, error)
                && data.records() instanceof MemoryRecords records
                && records.sizeInBytes() > 0) {
            reader.read(cursor, records, data.abortedTransactions());
            session.moved(cursor);
            delivered = true;
        }
    }
}
