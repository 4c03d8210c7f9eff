package dev.highwater.integrity;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;

/** All that one consumer group has been given. Totals are kept as it goes, so asking costs the same all day. */
final class Group {
    private final Map<Integer, LongSet> sequencesByProducer = new HashMap<>();
    private final Map<Integer, Offsets> partitions = new HashMap<>();
    private long deliveries;
    private long distinctSequences;
    private long acknowledgedUnseen;

    /** These sequences have just been acknowledged. The group may have seen them already. */
    void expect(int producer, LongSet sequences) {
        acknowledgedUnseen += sequences.size() - countSeen(producer, sequences);
    }

    /** {@code expected} gives all of a producer's sequences that have been passed to {@link #expect}. */
    void add(Trail.Reads reads, IntFunction<LongSet> expected) {
        deliveries += reads.deliveries();
        reads.sequences().forEach((producer, sequences) -> {
            LongSet fresh = sequences.without(sequences(producer));
            distinctSequences += sequences(producer).addAll(fresh);
            acknowledgedUnseen -= fresh.countIn(expected.apply(producer));
        });
        reads.intact().forEach((index, offsets) -> partition(index).addIntact(offsets));
        reads.behind().forEach((index, offsets) -> partition(index).addBehind(offsets));
        reads.corrupt().forEach((index, offsets) -> partition(index).addCorrupt(offsets));
        reads.foreign().forEach((index, offsets) -> partition(index).addForeign(offsets));
    }

    Offsets partition(int index) {
        return partitions.computeIfAbsent(index, _ -> new Offsets());
    }

    long countSeen(int producer, LongSet sequences) {
        return sequences.countIn(sequences(producer));
    }

    /** A corrupted record's sequence cannot be trusted, so each stands for one of those that have not been seen. */
    long missing() {
        return Math.max(0, acknowledgedUnseen - sum(Offsets::illegible));
    }

    /** With this many of the missing messages lost, and the rest unread. */
    Integrity integrity(long lost) {
        long surplus = sum(Offsets::intact) - distinctSequences;
        long duplicated = Math.max(0, surplus);
        // A truncated log gives one offset to two messages, and the second is not a reread.
        long reusedOffsets = Math.max(0, -surplus);
        long reread = deliveries - sum(Offsets::seen) - reusedOffsets;
        long reordered = Math.max(0, sum(Offsets::behind) - duplicated);
        return new Integrity(lost, missing() - lost, duplicated, reread, reordered, sum(Offsets::corrupted));
    }

    private LongSet sequences(int producer) {
        return sequencesByProducer.computeIfAbsent(producer, _ -> new LongSet());
    }

    private long sum(ToLongFunction<Offsets> figure) {
        return partitions.values().stream().mapToLong(figure).sum();
    }
}
