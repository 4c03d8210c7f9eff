package dev.highwater.failures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.integrity.Clean;
import dev.highwater.result.Messages;
import dev.highwater.result.Result;
import dev.highwater.sim.Rig;
import dev.highwater.sim.Sim;
import dev.highwater.worker.Worker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The coordinator with 200 workers, on simulated time. */
class FleetTest {
    private final Sim sim = new Sim();

    @TempDir
    Path scratch;

    @Test
    void countsPassTwoToTheThirtySecond() {
        run(Rig.on(sim, scratch), 9_000_000, Duration.ofMinutes(8), 4);
    }

    @Test
    @Tag("benchmark")
    void aDayWithTwoHundredWorkersCostsNoMoreAtItsEndThanAtItsStart() throws IOException {
        Rig rig = Rig.on(sim, scratch);
        List<Vitals> vitals = new ArrayList<>();
        long[] cpuNanos = {cpuNanos()};
        rig.onRow = row -> {
            rig.rows.clear();
            if (row.endSeconds() % 7200 == 0) {
                double millis = (cpuNanos() - cpuNanos[0]) / 1e6 / 7200;
                vitals.add(vitals());
                cpuNanos[0] = cpuNanos();
                System.out.printf(
                        "At hour %.0f: %s, %.2f ms of CPU a sample%n",
                        row.endSeconds() / 3600, vitals.getLast(), millis);
            }
        };

        run(rig, 100_000, Duration.ofHours(24), 200);

        System.out.printf(
                "samples.jsonl has %,d bytes, and latency.hlog %,d%n",
                Files.size(rig.folder.samples()), Files.size(rig.folder.latencyLog()));
        assertThat(vitals).hasSize(12);
        assertThat(Vitals.leastHeapMiB(vitals.subList(8, 12)))
                .isLessThan(Vitals.leastHeapMiB(vitals.subList(0, 4)) + 2);
    }

    private void run(Rig rig, long rate, Duration length, int workerCount) {
        // Its consumers join no group, so the simulated cluster need not know them.
        rig.driverFile = "engine: wire";
        List<Worker> workers = IntStream.range(0, workerCount)
                .<Worker>mapToObj(index -> new CannedWorker("w" + index, sim.clock))
                .toList();

        Result result = rig.run(
                "{topics: %d, partitionsPerTopic: 1, producerRate: %d, warmup: 0s, duration: %ds}"
                        .formatted(workerCount / 2, rate, length.toSeconds()),
                workers);

        long all = rate * length.toSeconds();
        assertThat(all).isGreaterThan(1L << 32);
        assertThat(Rig.reasons(result)).as("%s", result.findings()).isEmpty();
        assertThat(result.figures().messages()).isEqualTo(new Messages(all, all, 0, 0, 0, all));
        assertThat(result.figures().integrity()).isEqualTo(Clean.INTEGRITY);
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    private static Vitals vitals() {
        try {
            return Vitals.of(ManagementFactory.getPlatformMBeanServer());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
