package dev.highwater.integrity;

import java.util.HashMap;
import java.util.Map;

/**
 * The sequences and offsets that one worker saw since its last sample. Nobody changes it once it is built.
 *
 * @param acknowledged sequences, by producer
 * @param failed sequences, by producer
 * @param reads by group
 */
public record Trail(Map<Integer, LongSet> acknowledged, Map<Integer, LongSet> failed, Map<Integer, Reads> reads) {

    /**
     * What one group's members were given. Sequences go by producer; the other sets hold offsets, by partition.
     *
     * @param deliveries every record, as often as it came
     * @param behind the intact records that followed their producer's same or a later sequence
     */
    public record Reads(
            long deliveries,
            Map<Integer, LongSet> sequences,
            Map<Integer, LongSet> intact,
            Map<Integer, LongSet> behind,
            Map<Integer, LongSet> corrupt,
            Map<Integer, LongSet> foreign) {

        private Reads() {
            this(0, new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());
        }
    }

    static void merge(Map<Integer, LongSet> sets, int key, SequenceSet addition) {
        LongSet values = addition.values();
        if (!values.isEmpty()) {
            sets.computeIfAbsent(key, _ -> new LongSet()).addAll(values);
        }
    }

    /** Makes one trail, from sets and logs that their writers have finished with. */
    public static final class Builder {
        private final Trail trail = new Trail(new HashMap<>(), new HashMap<>(), new HashMap<>());

        public void acknowledged(int producer, SequenceSet sequences) {
            merge(trail.acknowledged, producer, sequences);
        }

        public void failed(int producer, SequenceSet sequences) {
            merge(trail.failed, producer, sequences);
        }

        public void read(int group, ReadLog log) {
            if (!log.isEmpty()) {
                trail.reads.compute(group, (_, reads) -> log.addTo(reads == null ? new Reads() : reads));
            }
        }

        public Trail build() {
            return trail;
        }
    }
}
