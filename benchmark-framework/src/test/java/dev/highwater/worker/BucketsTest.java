package dev.highwater.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.sample.Tally;
import dev.highwater.spec.Latency;
import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class BucketsTest {
    private final Buckets buckets = new Buckets();

    @Test
    void everyMicrosecondOfASecondLandsWhereHdrHistogramPutsIt() {
        Histogram expected = new Histogram(Tally.DIGITS);
        for (long micros = 0; micros <= 1_000_000; micros++) {
            buckets.count(micros * 1000);
            expected.recordValue(micros);
        }

        assertThat(take().latency(Latency.PUBLISH)).isEqualTo(expected);
    }

    @Test
    void eachSampleOfTimesUpToYearsMatchesHdrHistogram() {
        SplittableRandom random = new SplittableRandom(1);
        for (int sample = 0; sample < 100; sample++) {
            Histogram expected = new Histogram(Tally.DIGITS);
            for (int left = 1 + random.nextInt(500); left > 0; left--) {
                long micros = random.nextLong(1L << random.nextInt(47));
                buckets.count(micros * 1000 + random.nextInt(-500, 500));
                expected.recordValue(micros);
            }

            assertThat(take().latency(Latency.PUBLISH)).isEqualTo(expected);
        }
    }

    @Test
    void aTimeBelowZeroCountsAsZeroAndASampleWithNoneHasNoHistogram() {
        buckets.count(-5_000_000);

        assertThat(take().latency(Latency.PUBLISH).getCountAtValue(0)).isEqualTo(1);
        assertThat(take().latencies()).isEmpty();
    }

    private Tally take() {
        Tally.Sum sum = new Tally.Sum();
        buckets.moveTo(sum, Latency.PUBLISH);
        return sum.total();
    }
}
