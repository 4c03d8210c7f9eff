package dev.highwater.failures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Child;
import dev.highwater.integrity.Clean;
import dev.highwater.local.LocalCluster;
import dev.highwater.result.Result;
import dev.highwater.result.RunFolder;
import dev.highwater.saved.SavedRun;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes hold no more after long service than after short. */
@Tag("benchmark")
class SoakTest {
    private static final String KEYED = "producerRate: 5000, messageSize: 100, keyDistributor: RANDOM_NANO, warmup: 0s,"
            + " producersPerTopic: 2, consumerPerSubscription: 2";

    private Machine machine;
    private LocalCluster cluster;
    private Child worker;
    private String options;

    @BeforeEach
    void start(@TempDir Path folder) {
        machine = new Machine(folder);
        machine.write("driver.yaml", "name: soak");
        cluster = LocalCluster.start(1, 0, Map.of());
        worker = machine.worker();
        options = "-d driver.yaml -b " + cluster.bootstrapServers() + " -w " + worker.address();
    }

    @AfterEach
    void stop() {
        machine.close();
        cluster.close();
    }

    @Test
    void oneWorkerServesFiftyRunsInARow() throws Exception {
        machine.write("short.yaml", "{duration: 1s, " + KEYED + "}");
        List<Vitals> vitals = new ArrayList<>();
        for (int runs = 10; runs <= 50; runs += 10) {
            machine.benchmark(options + " --repeat 10 short.yaml").exitCode();
            vitals.add(Vitals.of(worker));
            System.out.println("After " + runs + " runs, the worker has " + vitals.getLast());
        }

        assertThat(machine.runs("results")).hasSize(50);
        for (RunFolder run : machine.runs("results")) {
            assertWhole(SavedRun.read(run).result(), 5000);
        }
        assertFlat(vitals);
    }

    @Test
    void oneRunLastsTwentyMinutes() throws Exception {
        machine.write("long.yaml", "{duration: 20m, " + KEYED + "}");
        Child coordinator = machine.benchmark(options + " long.yaml");
        machine.awaitLoad(coordinator, "results");
        long start = System.nanoTime();
        List<Vitals> ofWorker = new ArrayList<>();
        List<Vitals> ofCoordinator = new ArrayList<>();
        for (int minute = 1; minute < 20; minute += 2) {
            Thread.sleep(Duration.ofMinutes(minute).minusNanos(System.nanoTime() - start));
            ofWorker.add(Vitals.of(worker));
            ofCoordinator.add(Vitals.of(coordinator));
            System.out.printf(
                    "At minute %d, the worker has %s; the coordinator %s%n",
                    minute, ofWorker.getLast(), ofCoordinator.getLast());
        }
        coordinator.exitCode();
        System.out.println(coordinator.out());

        assertWhole(machine.result("results"), 6_000_000);
        assertFlat(ofWorker);
        assertFlat(ofCoordinator);
    }

    /** The verdict is left alone: it depends on the machine's speed, and on our own collections. */
    private static void assertWhole(Result result, long messages) {
        assertThat(result.figures().messages().consumed())
                .as("%s", result.findings())
                .isEqualTo(messages);
        assertThat(result.figures().integrity()).isEqualTo(Clean.INTEGRITY);
    }

    /** The later readings against the second, by which the classes are loaded. */
    private static void assertFlat(List<Vitals> vitals) {
        Vitals early = vitals.get(1);
        assertThat(Vitals.leastHeapMiB(vitals.subList(vitals.size() / 2, vitals.size())))
                .isLessThan(early.heapMiB() + 2);
        assertThat(vitals.getLast().threads()).isLessThanOrEqualTo(early.threads() + 3);
        assertThat(vitals.getLast().fileHandles()).isLessThanOrEqualTo(early.fileHandles() + 3);
    }
}
