package dev.highwater.worker;

import dev.highwater.sample.Tally;
import dev.highwater.spec.Latency;
import java.util.Arrays;
import org.HdrHistogram.Histogram;

/**
 * One latency's counts between two samples, in the buckets of a histogram with {@link Tally#DIGITS} digits. Counting
 * here and recording each bucket once gives the same histogram as recording each message, for much less work.
 */
final class Buckets {
    /** Each doubling of the time is cut into 2^10 buckets, which is the first power of two above 1,000. */
    private static final int BITS = 10;

    private static final int PER_DOUBLING = 1 << BITS;

    private int[] counts = {};

    /** A time below zero, which only the error between two clocks can cause, is counted as zero. */
    void count(long nanos) {
        long micros = Math.max(0, nanos + 500) / 1000;
        int shift = Long.SIZE - 1 - BITS - Long.numberOfLeadingZeros(micros | PER_DOUBLING);
        int bucket = (shift << BITS) + (int) (micros >>> shift);
        if (bucket >= counts.length) {
            reach(bucket);
        }
        counts[bucket]++;
    }

    private void reach(int bucket) {
        counts = Arrays.copyOf(counts, (bucket | (PER_DOUBLING - 1)) + 1);
    }

    void moveTo(Tally.Sum sum, Latency latency) {
        int bucket = counts.length - 1;
        while (bucket >= 0 && counts[bucket] == 0) {
            bucket--;
        }
        if (bucket < 0) {
            return;
        }
        // From the top, so that the histogram grows once.
        Histogram histogram = sum.histogram(latency);
        for (; bucket >= 0; bucket--) {
            if (counts[bucket] != 0) {
                int shift = Math.max(0, (bucket >> BITS) - 1);
                histogram.recordValueWithCount((long) (bucket - (shift << BITS)) << shift, counts[bucket]);
                counts[bucket] = 0;
            }
        }
    }
}
