package dev.highwater.sample;

import dev.highwater.spec.Latency;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;

/**
 * The counts and latencies of one phase. Nobody changes a histogram once it is here.
 *
 * @param latencies in microseconds, of the messages due in the phase; empty ones are left out
 * @param failures failed sends by cause
 */
public record Tally(Map<Count, Long> counts, Map<Latency, Histogram> latencies, Map<String, Long> failures) {
    /** The significant digits of every histogram. */
    public static final int DIGITS = 3;

    public static final Tally EMPTY = new Tally(Map.of(), Map.of(), Map.of());

    public long count(Count count) {
        return counts.getOrDefault(count, 0L);
    }

    public Histogram latency(Latency latency) {
        Histogram histogram = latencies.get(latency);
        return histogram == null ? new Histogram(DIGITS) : histogram;
    }

    public static Tally sum(Collection<Tally> tallies) {
        Sum sum = new Sum();
        tallies.forEach(sum::add);
        return sum.total();
    }

    /** A running total. Not thread-safe. */
    public static final class Sum {
        private final Map<Count, Long> counts = new EnumMap<>(Count.class);
        private final Map<Latency, Histogram> latencies = new EnumMap<>(Latency.class);
        private final Map<String, Long> failures = new TreeMap<>();

        public void add(Tally tally) {
            tally.counts.forEach(this::add);
            tally.latencies.forEach(this::add);
            tally.failures.forEach(this::addFailures);
        }

        public void add(Count count, long amount) {
            if (amount != 0) {
                counts.merge(count, amount, Long::sum);
            }
        }

        public void add(Latency latency, AbstractHistogram histogram) {
            if (histogram.getTotalCount() > 0) {
                histogram(latency).add(histogram);
            }
        }

        /** The histogram itself, for a caller that has something to record in it. */
        public Histogram histogram(Latency latency) {
            return latencies.computeIfAbsent(latency, _ -> new Histogram(DIGITS));
        }

        public void addFailures(String cause, long amount) {
            failures.merge(cause, amount, Long::sum);
        }

        /** A view, which later additions change. */
        public Tally total() {
            return new Tally(counts, latencies, failures);
        }
    }
}
