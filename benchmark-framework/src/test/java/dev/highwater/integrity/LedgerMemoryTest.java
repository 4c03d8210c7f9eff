package dev.highwater.integrity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.json.Json;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The workers' notes and the coordinator's ledger in one heap, with each message sent to a random partition. */
@Tag("benchmark")
class LedgerMemoryTest {
    private static final long MESSAGES = Long.getLong("messages", 1_000_000_000L);
    private static final int PER_SAMPLE = 2_000_000;
    private static final int PER_BURST = 10_000;
    private static final int PRODUCERS = 4;
    private static final int CONSUMERS = 64;
    private static final int PARTITIONS = 128;
    private static final int WORKERS = 4;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Table<Order> orders = new Table<>(Order::new);
    private final long[] sequences = new long[PRODUCERS];
    private final long[] ends = new long[PARTITIONS];
    private final long[][] batches = new long[PARTITIONS][PER_BURST / 16];
    private final int[] batchSizes = new int[PARTITIONS];

    @Test
    void aBillionKeyedMessagesOver64ConsumersTakeUnder200Megabytes() {
        Ledger ledger = new Ledger(1, PRODUCERS, 1);
        long baseBytes = liveBytes();
        long peakBytes = 0;
        long jsonBytes = 0;
        long samples = MESSAGES / PER_SAMPLE;
        for (long sample = 1; sample <= samples; sample++) {
            Table<SequenceSet> acknowledged = new Table<>(SequenceSet::new);
            List<ReadLog> logs = IntStream.range(0, CONSUMERS)
                    .mapToObj(consumer -> new ReadLog(orders.get(consumer)))
                    .toList();
            for (int burst = 0; burst < PER_SAMPLE / PER_BURST; burst++) {
                deliverBurst(burst % PRODUCERS, acknowledged, logs);
            }
            if (sample % 25 == 0 || sample == samples) {
                peakBytes = Math.max(peakBytes, liveBytes() - baseBytes);
            }
            Table<Trail.Builder> workers = new Table<>(Trail.Builder::new);
            acknowledged.forEach(
                    (set, producer) -> workers.get(producer % WORKERS).acknowledged(producer, set));
            IntStream.range(0, CONSUMERS)
                    .forEach(consumer -> workers.get(consumer % WORKERS).read(0, logs.get(consumer)));
            for (int worker = 0; worker < WORKERS; worker++) {
                byte[] json = Json.MAPPER.writeValueAsBytes(workers.get(worker).build());
                jsonBytes += json.length;
                ledger.add(Json.MAPPER.readValue(json, Trail.class));
            }
        }
        System.out.printf(
                "%,d messages: at most %.1f MB live, %.2f bytes of JSON a message%n",
                MESSAGES, peakBytes / 1e6, jsonBytes / (double) MESSAGES);

        List<Long> zeros = Collections.nCopies(PARTITIONS, 0L);
        assertThat(ledger.account(0, zeros, zeros, Arrays.stream(ends).boxed().toList(), false)
                        .integrity())
                .isEqualTo(Clean.INTEGRITY);
        assertThat(peakBytes).isLessThan(200_000_000);
    }

    /** As the client does: a batch for each partition, acknowledged and read as a whole. */
    private void deliverBurst(int producer, Table<SequenceSet> acknowledged, List<ReadLog> logs) {
        Arrays.fill(batchSizes, 0);
        for (int i = 0; i < PER_BURST; i++) {
            int partition = random.nextInt(PARTITIONS);
            batches[partition][batchSizes[partition]++] = sequences[producer]++;
        }
        SequenceSet acks = acknowledged.get(producer);
        for (int partition = 0; partition < PARTITIONS; partition++) {
            ReadLog log = logs.get(partition % CONSUMERS);
            log.partition(partition);
            for (int i = 0; i < batchSizes[partition]; i++) {
                acks.add(batches[partition][i]);
                log.received(ends[partition]++, producer, batches[partition][i]);
            }
        }
    }

    private static long liveBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
