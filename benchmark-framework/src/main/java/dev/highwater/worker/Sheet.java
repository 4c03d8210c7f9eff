package dev.highwater.worker;

import dev.highwater.sample.Count;
import dev.highwater.sample.Tally;
import dev.highwater.spec.Latency;
import java.util.Arrays;

/** One thread's counts and latencies for one phase. */
@SuppressWarnings("EnumOrdinal") // An array by ordinal is the cheapest map there is, and this is the hot path.
final class Sheet {
    private static final Count[] COUNTS = Count.values();
    private static final Latency[] LATENCIES = Latency.values();

    private final long[] counts = new long[COUNTS.length];
    private final Buckets[] latencies = new Buckets[LATENCIES.length];
    int phase;

    Sheet() {
        Arrays.setAll(latencies, _ -> new Buckets());
    }

    void add(Count count, long amount) {
        counts[count.ordinal()] += amount;
    }

    void record(Latency latency, long nanos) {
        latencies[latency.ordinal()].count(nanos);
    }

    void moveTo(Tally.Sum sum) {
        for (Count count : COUNTS) {
            sum.add(count, counts[count.ordinal()]);
        }
        Arrays.fill(counts, 0);
        for (Latency latency : LATENCIES) {
            latencies[latency.ordinal()].moveTo(sum, latency);
        }
    }
}
