package dev.highwater.kafka.wire;

import java.util.List;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.Metadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.utils.internals.LogContext;

/** What the cluster last said of one topic. */
final class Topic extends Metadata {
    private final String name;
    private int seenVersion;
    private Uuid id = Uuid.ZERO_UUID;
    private boolean newlyWanted;
    private boolean held;

    Topic(String name, AbstractConfig config, LogContext log) {
        super(
                config.getLong(CommonClientConfigs.RETRY_BACKOFF_MS_CONFIG),
                config.getLong(CommonClientConfigs.RETRY_BACKOFF_MAX_MS_CONFIG),
                config.getLong(CommonClientConfigs.METADATA_MAX_AGE_CONFIG),
                log,
                new ClusterResourceListeners());
        this.name = name;
    }

    String name() {
        return name;
    }

    /** Zero on a cluster without topic ids. */
    Uuid id() {
        return id;
    }

    /** Whether the cluster has answered since the last call, even with no news. */
    boolean refreshed() {
        int version = updateVersion();
        if (version == seenVersion) {
            return false;
        }
        seenVersion = version;
        id = topicIds().getOrDefault(name, id);
        return true;
    }

    /** Zero while the topic is unknown. */
    int partitions() {
        return fetch().partitionsForTopic(name).size();
    }

    /** Asks the cluster again if the partition has no leader. */
    LeaderAndEpoch leader(int partition) {
        LeaderAndEpoch current = currentLeader(new TopicPartition(name, partition));
        if (current.leader.isEmpty()) {
            refresh();
        }
        return current;
    }

    void refresh() {
        newlyWanted |= !updateRequested();
        requestUpdate(false);
    }

    /** Whether {@link #refresh} has called for an update since the last call, where none was under way. */
    boolean takeNewlyWanted() {
        boolean wanted = newlyWanted;
        newlyWanted = false;
        return wanted;
    }

    /** While held, no update is due. */
    void hold(boolean held) {
        this.held = held;
    }

    @Override
    public synchronized long timeToNextUpdate(long nowMillis) {
        return Math.max(held ? 1 : 0, super.timeToNextUpdate(nowMillis));
    }

    @Override
    protected MetadataRequest.Builder newMetadataRequestBuilder() {
        return new MetadataRequest.Builder(List.of(name), false);
    }
}
