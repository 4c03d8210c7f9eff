package dev.highwater.kafka.client;

import dev.highwater.driver.ClientStats;
import dev.highwater.driver.Consumer;
import dev.highwater.driver.Receipts;
import dev.highwater.driver.Settings;
import dev.highwater.kafka.config.ClientProperties;
import dev.highwater.kafka.failure.Attempt;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kafka's consumer, in a group of either protocol. The client calls back only on the polling thread. */
public final class ClientConsumer implements Consumer {
    private static final Logger LOG = LoggerFactory.getLogger(ClientConsumer.class);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(3);

    private final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
    private final Receipts receipts;
    private final Attempt attempt;
    private final Meters meters;
    private final boolean hasNetworkThread;

    /** Null where the client commits by itself. */
    private final @Nullable Commits commits;

    private final Set<TopicPartition> owned = new HashSet<>();
    private final Set<TopicPartition> unpositioned = new HashSet<>();
    private boolean paused;

    public ClientConsumer(Settings settings, Role role, Receipts receipts) {
        Map<String, Object> properties = ClientProperties.consumer(settings, role);
        this.consumer = Attempt.build(() -> new KafkaConsumer<>(properties));
        this.receipts = receipts;
        this.attempt = Attempt.read(role.topic(), role.group());
        this.meters = Meters.of(consumer);
        this.hasNetworkThread = is(properties, "group.protocol", "consumer");
        this.commits =
                is(properties, "enable.auto.commit", "true") ? null : new Commits(consumer, settings.commitInterval());
        consumer.subscribe(List.of(role.topic()), new Rebalances());
    }

    private static boolean is(Map<String, Object> properties, String key, String value) {
        return value.equalsIgnoreCase(String.valueOf(properties.get(key)));
    }

    @Override
    public void poll(Duration timeout) {
        try {
            ConsumerRecords<ByteBuffer, ByteBuffer> records = consumer.poll(timeout);
            if (!records.isEmpty()) {
                deliver(records);
            }
            if (commits != null) {
                commits.delivered(records.nextOffsets());
            }
        } catch (WakeupException _) {
            // Returning is all that was asked for.
        } catch (KafkaException e) {
            throw attempt.failed(e);
        }
    }

    private void deliver(ConsumerRecords<ByteBuffer, ByteBuffer> records) {
        receipts.open();
        try {
            for (TopicPartition partition : records.partitions()) {
                receipts.partition(partition.partition());
                for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records.records(partition)) {
                    Header header = record.headers().lastHeader(Receipts.HEADER);
                    byte[] stamp = header == null ? null : header.value();
                    receipts.received(record.offset(), record.value(), stamp == null ? null : ByteBuffer.wrap(stamp));
                }
            }
        } finally {
            receipts.close();
        }
    }

    @Override
    public int positioned() {
        try {
            for (Iterator<TopicPartition> each = unpositioned.iterator(); each.hasNext(); each.remove()) {
                consumer.position(each.next(), Duration.ZERO);
            }
        } catch (TimeoutException | WakeupException _) {
            // One request fetches all their positions, so the rest need not be asked yet.
        } catch (KafkaException e) {
            throw attempt.failed(e);
        }
        return owned.size() - unpositioned.size();
    }

    @Override
    public void pause(boolean paused) {
        this.paused = paused;
        if (paused) {
            consumer.pause(owned);
        } else {
            consumer.resume(owned);
        }
    }

    @Override
    public ClientStats stats() {
        return ClientStats.ofConsumer(meters.throttledNanos(), hasNetworkThread ? meters.networkThread() : 0);
    }

    @Override
    public void wake() {
        consumer.wakeup();
    }

    @Override
    public void close() {
        try {
            consumer.close(CloseOptions.timeout(CLOSE_TIMEOUT));
        } catch (KafkaException e) {
            LOG.warn("{}", attempt.failed(e).getMessage());
        }
    }

    private final class Rebalances implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            owned.addAll(partitions);
            unpositioned.addAll(partitions);
            // The client fetches none of them before this returns.
            if (paused) {
                consumer.pause(partitions);
            }
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            if (commits != null) {
                commits.handOver(partitions);
            }
            onPartitionsLost(partitions);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            for (TopicPartition partition : partitions) {
                owned.remove(partition);
                unpositioned.remove(partition);
                if (commits != null) {
                    commits.forget(partition);
                }
            }
        }
    }
}
