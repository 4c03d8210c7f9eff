package dev.highwater.coordinator;

import static dev.highwater.sim.Rig.reasons;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.integrity.Clean;
import dev.highwater.kafka.secured.SecuredCluster;
import dev.highwater.result.Messages;
import dev.highwater.result.Percentiles;
import dev.highwater.result.Result;
import dev.highwater.sim.Rig;
import dev.highwater.spec.Latency;
import dev.highwater.time.Clock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Known answers on a real broker. They are about counts, since a busy machine may earn a run any verdict. */
@Timeout(300)
class RealBrokerTest {
    private static final SecuredCluster BROKER = SecuredCluster.shared();

    @TempDir
    Path scratch;

    private Rig rig(String driverFile) {
        Rig rig = Rig.on(BROKER.cluster().bootstrapServers(), scratch);
        rig.driverFile = driverFile;
        return rig;
    }

    private static void assertWhole(Result result, long messages, int subscriptions) {
        assertThat(result.figures().messages())
                .as("%s", result.findings())
                .isEqualTo(new Messages(messages, messages, 0, 0, 0, messages * subscriptions));
        assertThat(result.figures().integrity()).isEqualTo(Clean.INTEGRITY);
    }

    private static long inTheLog(List<String> topics, int partitions) throws Exception {
        Map<TopicPartition, OffsetSpec> all = new HashMap<>();
        topics.forEach(topic -> IntStream.range(0, partitions)
                .forEach(index -> all.put(new TopicPartition(topic, index), OffsetSpec.latest())));
        return BROKER.admin().listOffsets(all).all().get().values().stream()
                .mapToLong(end -> end.offset())
                .sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"engine: client", "engine: wire", "consumerConfig: {group.protocol: consumer}"})
    void anAwkwardRateOverTopicsProducersAndWorkersSendsRateTimesDurationAndEveryGroupReadsIt(String driverFile)
            throws Exception {
        Rig rig = rig(driverFile);
        rig.workerCount = 5;
        rig.keepTopics = true;
        Result result = rig.run("""
                {topics: 2, partitionsPerTopic: 3, producersPerTopic: 3, subscriptionsPerTopic: 2, consumerPerSubscription: 2,
                 messageSize: 200, producerRate: 1237, warmup: 0s, duration: 2s}""");

        assertWhole(result, 2474, 2);
        assertThat(inTheLog(result.topics(), 3)).isEqualTo(2474);
        assertThat(result.figures().latencyMicros().get(Latency.END_TO_END).count())
                .isEqualTo(2 * 2474);
        assertThat(result.figures().brokers())
                .singleElement()
                .satisfies(broker -> assertThat(broker.wireBytesPerSecond()).isPositive());
    }

    @Test
    void aRateBelowTheNumberOfProducersWorksWithOneByteMessages() {
        assertWhole(
                rig("{}")
                        .run(
                                "{producersPerTopic: 7, partitionsPerTopic: 2, messageSize: 1, producerRate: 2, warmup: 0s, duration: 2s}"),
                4,
                1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"client", "wire"})
    void aFrozenBrokerShowsInThePercentilesAlthoughTheSenderWasBlocked(String engine) {
        Rig rig = rig("{engine: %s, producerConfig: {buffer.memory: 65536, batch.size: 16384}}".formatted(engine));
        rig.onRow = row -> {
            if (row.startSeconds() == 0) {
                signal("STOP");
                Thread.startVirtualThread(() -> {
                    Clock.SYSTEM.sleepUntil(Clock.SYSTEM.nanos() + 2_000_000_000);
                    signal("CONT");
                });
            }
        };
        Result result = rig.run("{partitionsPerTopic: 1, producerRate: 1000, warmup: 0s, duration: 4s}");

        // Half of the messages fell due in the 2 s, so a tenth of all waited 1.6 s. Only a buffer's worth was sent.
        Map<Latency, Percentiles> latency = result.figures().latencyMicros();
        assertThat(latency.get(Latency.PUBLISH).p90()).isGreaterThan(1_500_000);
        assertThat(latency.get(Latency.END_TO_END).p90()).isGreaterThan(1_500_000);
        assertThat(latency.get(Latency.SEND_DELAY).p90()).isGreaterThan(1_400_000);
        assertThat(reasons(result)).doesNotContain("generator-limit");
        assertWhole(result, 4000, 1);
    }

    private static void signal(String name) {
        try {
            Process kill = new ProcessBuilder(
                            "sh", "-c", "kill -" + name + " " + BROKER.cluster().pid(1))
                    .start();
            assertThat(kill.onExit().join().exitValue()).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void inTransactionsLatencyIncludesTheWaitForTheCommit() {
        Result result = rig("requestsPerTransaction: 50")
                .run("{partitionsPerTopic: 2, producerRate: 100, warmup: 0s, duration: 2250ms}");

        assertWhole(result, 225, 1);
        assertThat(result.figures().latencyMicros().get(Latency.END_TO_END).p90())
                .isGreaterThan(400_000);
    }

    @Test
    void aKeptPrefillIsReadWholeByEachGroupAndLaterAsAnExistingTopic() {
        Rig rig = rig("{}");
        rig.keepTopics = true;
        Result prefill = rig.run(
                "{partitionsPerTopic: 3, prefillMessages: 5000, subscriptionsPerTopic: 2, keyDistributor: ZIPF, messageSizeDistribution: {10-500: 4, 4KiB: 1}}");
        assertWhole(prefill, 5000, 2);

        Result read = rig.run("{producersPerTopic: 0, existingTopicList: " + prefill.topics() + "}");
        assertThat(read.figures().messages().consumed()).isEqualTo(5000);
        assertThat(read.figures().window().seconds()).isLessThan(30);
    }

    @Test
    void replayedLinesCompressAndMessagesAtTheBrokersLimitGetThrough() throws IOException {
        Files.write(
                scratch.resolve("events.jsonl"),
                IntStream.range(0, 2000)
                        .mapToObj(i -> "{\"event\":\"played\",\"title\":\"the same again\",\"number\":" + i + "}")
                        .toList());
        Result replay = rig("producerConfig: {compression.type: zstd}")
                .run("{partitionsPerTopic: 1, payloadLines: events.jsonl, producerRate: max, messageCount: 6000}");
        assertWhole(replay, 6000, 1);
        assertThat(replay.figures().compressionRatio()).isGreaterThan(1.5);
        assertThat(replay.figures().generator().headerBytes()).isEqualTo(36);

        assertWhole(
                rig("{}").run("{partitionsPerTopic: 1, messageSize: 1048400, producerRate: max, messageCount: 5}"),
                5,
                1);
    }

    @Test
    void aBacklogIsBuiltAndDrained() {
        Result result = rig("{}")
                .run(
                        "{partitionsPerTopic: 2, consumerBacklogSizeGB: 0.001, producerRate: 1000, warmup: 0s, duration: 1s}");

        assertThat(result.figures().drain().backlogMessages()).isEqualTo(1049);
        assertThat(result.figures().stages().getFirst().throughput().consumeMessagesPerSecond())
                .isLessThan(200);
        assertWhole(result, result.figures().messages().due(), 1);
    }
}
