package dev.highwater.coordinator;

import static dev.highwater.sim.Rig.message;
import static dev.highwater.sim.Rig.reasons;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.highwater.integrity.Clean;
import dev.highwater.integrity.Integrity;
import dev.highwater.result.Figures;
import dev.highwater.result.Messages;
import dev.highwater.result.Result;
import dev.highwater.result.Verdict;
import dev.highwater.sim.Rig;
import dev.highwater.sim.Sim;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a run reports when the simulator does it known harm. */
@Timeout(120)
class TroubleTest {
    private static final String STEADY = "{producerRate: 500, warmup: 0s, duration: 4s%s}";

    private final Sim sim = new Sim();

    @TempDir
    Path scratch;

    @Test
    void everyKindOfDamageIsCountedExactlyForEachGroup() {
        Map<Long, Sim.Fate> fates = new HashMap<>();
        List<Sim.Fate> kinds =
                List.of(Sim.Fate.LOST, Sim.Fate.DUPLICATED, Sim.Fate.REREAD, Sim.Fate.OVERTAKEN, Sim.Fate.CORRUPTED);
        for (int kind = 0; kind < kinds.size(); kind++) {
            for (long time = 0; time < kind + 3; time++) {
                fates.put(100 + time * 200 + kind * 20L, kinds.get(kind));
            }
        }
        sim.fate = number -> fates.getOrDefault(number, Sim.Fate.WRITTEN);
        Rig rig = Rig.on(sim, scratch);
        rig.workerCount = 4;
        Result result =
                rig.run(STEADY.formatted(", partitionsPerTopic: 1, producersPerTopic: 2, subscriptionsPerTopic: 2"));

        assertThat(result.figures().groups())
                .extracting(Figures.Group::integrity)
                .containsOnly(new Integrity(3, 0, 4, 5, 6, 7));
        assertThat(result.figures().integrity()).isEqualTo(new Integrity(6, 0, 8, 10, 12, 14));
        assertThat(reasons(result)).containsExactlyInAnyOrder("lost", "duplicated", "reordered", "corrupted");
    }

    @Test
    void whatIsStillInTheLogIsUnreadNotLost() {
        sim.readCapacity = _ -> 100;
        Result result = Rig.on(sim, scratch).run(STEADY.formatted(", timeouts: {settle: 1s}"));

        assertThat(result.figures().integrity().lost()).isZero();
        assertThat(result.figures().integrity().unread())
                .isEqualTo(2000 - result.figures().messages().consumed())
                .isCloseTo(1500, within(2L));
    }

    @Test
    void failedSendsAreCountedByCauseAndAreNoThroughput() {
        sim.fate = number ->
                number % 10 == 0 ? Sim.Fate.FAILED : number == 7 ? Sim.Fate.FAILED_BUT_WRITTEN : Sim.Fate.WRITTEN;
        Result result = Rig.on(sim, scratch).run(STEADY.formatted(""));

        assertThat(result.figures().failures()).isEqualTo(Map.of("TimeoutException", 201L));
        assertThat(result.figures().throughput().publishMessagesPerSecond()).isCloseTo(449.75, within(0.3));
        assertThat(result.figures().integrity()).isEqualTo(Clean.INTEGRITY);
        assertThat(message(result, "failed-but-written")).contains("1 of the messages");
        assertThat(reasons(result)).contains("sends-failed");
    }

    @Test
    void aSendWithNoAnswerIsNotForgotten() {
        sim.fate = number -> number == 5 ? Sim.Fate.UNANSWERED : Sim.Fate.WRITTEN;
        Result result = Rig.on(sim, scratch).run(STEADY.formatted(", timeouts: {settle: 3s}"));

        assertThat(result.figures().messages()).isEqualTo(new Messages(2000, 1999, 0, 1, 0, 1999));
        assertThat(reasons(result)).containsExactly("incomplete");
    }

    @Test
    void withNoAcknowledgementsAndNoConsumersTheEndOffsetsShowTheLoss() {
        sim.fate = number -> number % 100 == 0 ? Sim.Fate.LOST : Sim.Fate.WRITTEN;
        Rig rig = Rig.on(sim, scratch);
        rig.driverFile = "producerConfig: {acks: 0}";

        assertThat(message(rig.run(STEADY.formatted(", subscriptionsPerTopic: 0")), "never-written"))
                .contains("2,000", "1,980");
    }

    @Test
    void aGroupThatNeverGetsItsPartitionsEndsTheRunBeforeAnyLoad() {
        sim.assigning = false;
        Result result = Rig.on(sim, scratch).run(STEADY.formatted(", timeouts: {ready: 7s}"));

        assertThat(result.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(message(result, "not-ready"))
                .contains("After 7 s", result.run().id() + "-g0");
        assertThat(sim.sendTimes).isEmpty();
        assertThat(sim.cluster.topicNames()).isEmpty();
        assertThat(sim.cluster.groupNames()).isEmpty();
    }

    @Test
    void theResultIsOnDiskBeforeClientsThatCloseSlowlyAreWaitedFor() {
        sim.closing = Duration.ofMinutes(5);
        Rig rig = Rig.on(sim, scratch);
        AtomicLong savedNanos = new AtomicLong();
        rig.onSaved = () -> {
            assertThat(rig.folder.result()).content().contains("\"pass\"");
            assertThat(sim.cluster.topicNames()).hasSize(1);
            savedNanos.set(sim.clock.nanos());
        };
        long started = sim.clock.nanos();
        rig.run(STEADY.formatted(""));

        assertThat(Duration.ofNanos(savedNanos.get() - started))
                .isBetween(Duration.ofSeconds(4), Duration.ofSeconds(5));
        assertThat(Duration.ofNanos(sim.clock.nanos() - started)).isLessThan(Duration.ofSeconds(20));
        assertThat(sim.cluster.topicNames()).isEmpty();
    }

    @Test
    void aBufferTooSmallForItsPartitionsIsNamedWhenTheRateIsMissed() {
        sim.capacity = 200;
        Rig rig = Rig.on(sim, scratch);
        rig.driverFile = "producerConfig: {batch.size: 1048576, buffer.memory: 33554432}";
        Result result = rig.run(STEADY.formatted(", partitionsPerTopic: 1000"));

        assertThat(message(result, "plan")).contains("can't hold a batch for each of 1,000 partitions");
        assertThat(message(result, "rate-missed")).contains("buffer.memory");
    }
}
