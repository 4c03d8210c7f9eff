package dev.highwater.integrity;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The coordinator's sum of every worker's trails, in whatever order they come. Not thread-safe.
 *
 * <p>Producer p writes topic p / producersPerTopic, and group g reads topic g / subscriptionsPerTopic. Lists of
 * offsets are indexed by partition.
 */
public final class Ledger {
    private final int producersPerTopic;
    private final int subscriptionsPerTopic;
    private final List<Sent> producers;
    private final List<Group> groups;

    /**
     * What became of one group's messages.
     *
     * @param removed offsets that the log's start passed before the group read them
     * @param skipped offsets missing between those that it read and that the log still spans, as compaction leaves
     * @param failedButWritten messages that it read although their sends failed
     */
    public record Account(Integrity integrity, long removed, long skipped, long failedButWritten) {}

    private record Sent(LongSet acknowledged, LongSet failed) {}

    public Ledger(int topics, int producersPerTopic, int subscriptionsPerTopic) {
        this.producersPerTopic = producersPerTopic;
        this.subscriptionsPerTopic = subscriptionsPerTopic;
        this.producers = Stream.generate(() -> new Sent(new LongSet(), new LongSet()))
                .limit((long) topics * producersPerTopic)
                .toList();
        this.groups = Stream.generate(Group::new)
                .limit((long) topics * subscriptionsPerTopic)
                .toList();
    }

    /** Each trail is added once. */
    public void add(Trail trail) {
        trail.acknowledged().forEach(this::addAcknowledged);
        trail.failed()
                .forEach((producer, sequences) -> producers.get(producer).failed.addAll(sequences));
        trail.reads().forEach(this::addReads);
    }

    /** Messages that were acknowledged and have not reached the group, whole or corrupted. */
    public long missing(int group) {
        return groups.get(group).missing();
    }

    /** The offset after the highest that has reached the group, or {@code from}'s where none has. */
    public List<Long> positions(int group, List<Long> from) {
        return IntStream.range(0, from.size())
                .mapToObj(partition -> groups.get(group).partition(partition).position(from.get(partition)))
                .toList();
    }

    /**
     * Settles a group's account, once the last trails are in. A missing message is unread if the log has room for it
     * beyond the group's position, and otherwise lost.
     *
     * @param from where the group started
     * @param logEnd the end of what a consumer can read
     */
    public Account account(int group, List<Long> from, List<Long> logStart, List<Long> logEnd, boolean transactional) {
        Group reader = groups.get(group);
        // Between two records, each producer can leave one transaction marker.
        int markers = transactional ? producersPerTopic : 0;
        long removed = 0;
        long surelyRemoved = 0;
        long skipped = 0;
        long room = 0;
        boolean atEnd = true;
        for (int partition = 0; partition < from.size(); partition++) {
            Offsets offsets = reader.partition(partition);
            long first = from.get(partition);
            long kept = Math.max(first, logStart.get(partition));
            long position = offsets.position(first);
            long passed = offsets.gaps(first, kept, markers);
            long left = logEnd.get(partition) - Math.max(position, kept);
            removed += passed;
            // Each further marker ends a transaction that has a record in the gap.
            surelyRemoved += Math.max(0, passed - markers) / 2;
            skipped += offsets.gaps(kept, position, 0);
            room += Math.max(0, transactional ? left - 1 : left);
            atEnd &= left <= markers;
        }
        long missing = reader.missing();
        long lost = atEnd ? missing : Math.max(0, missing - room);
        if (transactional) {
            // Markers and aborted records take offsets too: they overstate the room ahead, and the gaps behind.
            long aborted = writers(group)
                    .mapToLong(producer -> producers.get(producer).failed.size())
                    .sum();
            lost = Math.clamp(surelyRemoved - aborted, lost, missing);
            removed = Math.min(removed, lost);
            skipped = Math.min(skipped, lost - removed);
        }
        long failedButWritten = writers(group)
                .mapToLong(producer -> reader.countSeen(producer, producers.get(producer).failed))
                .sum();
        return new Account(reader.integrity(lost), removed, skipped, failedButWritten);
    }

    private IntStream writers(int group) {
        int first = group / subscriptionsPerTopic * producersPerTopic;
        return IntStream.range(first, first + producersPerTopic);
    }

    private void addAcknowledged(int producer, LongSet sequences) {
        producers.get(producer).acknowledged.addAll(sequences);
        int first = producer / producersPerTopic * subscriptionsPerTopic;
        groups.subList(first, first + subscriptionsPerTopic).forEach(reader -> reader.expect(producer, sequences));
    }

    private void addReads(int group, Trail.Reads reads) {
        // Existing topics can be listed so that a group meets a producer that it expects nothing from.
        groups.get(group)
                .add(
                        reads,
                        producer -> producer / producersPerTopic == group / subscriptionsPerTopic
                                ? producers.get(producer).acknowledged
                                : new LongSet());
    }
}
