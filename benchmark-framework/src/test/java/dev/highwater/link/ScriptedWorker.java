package dev.highwater.link;

import dev.highwater.driver.Producer;
import dev.highwater.driver.Settings;
import dev.highwater.driver.Tuning;
import dev.highwater.integrity.Clean;
import dev.highwater.sample.Flow;
import dev.highwater.sample.Sample;
import dev.highwater.sample.Tally;
import dev.highwater.sample.Usage;
import dev.highwater.schedule.Timeline;
import dev.highwater.spec.Keys;
import dev.highwater.spec.Payload;
import dev.highwater.spec.Workload;
import dev.highwater.time.Clock;
import dev.highwater.worker.Assignment;
import dev.highwater.worker.Host;
import dev.highwater.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A worker with no clients, which notes what it is told and puts the same figures in every sample. */
public final class ScriptedWorker implements Worker {
    public static final String SECRET = "hunter2-secret";
    public static final Payload GENERATED = new Payload.Generated(List.of(new Payload.Size(100, 100, 1)), 1, 0);

    final Clock clock;
    final List<String> calls = new CopyOnWriteArrayList<>();
    volatile Assignment assignment;
    volatile Timeline timeline;
    public volatile Tally tally = Tally.EMPTY;
    public volatile Usage usage = Usage.NONE;

    private Sample latest;
    private long latestNumber;

    public ScriptedWorker(Clock clock) {
        this.clock = clock;
    }

    public static Assignment assignment(String runId) {
        return assignment(runId, GENERATED, 1);
    }

    static Assignment assignment(String runId, Payload payload, int producers) {
        return new Assignment(
                runId,
                7,
                new Settings(
                        Settings.Engine.CLIENT,
                        Map.of(Settings.Block.COMMON, Map.of("ssl.key.password", SECRET)),
                        Duration.ofSeconds(5),
                        0),
                new Tuning("4.4.0", "all", true, 16384, Duration.ofMillis(5), 1 << 25, 1 << 20, "none", 1 << 20, true),
                payload,
                new Keys(Keys.Distributor.NO_KEY, 1),
                Workload.Arrivals.EVEN,
                1,
                Duration.ofSeconds(60),
                1,
                producers == 0 ? List.of() : List.of(new Assignment.Sender(0, 0, new Producer.Role("p0", "topic"))),
                List.of(),
                Timeline.EMPTY);
    }

    @Override
    public String name() {
        return "scripted";
    }

    @Override
    public Host host() {
        return Host.here();
    }

    @Override
    public void prepare(Assignment given) {
        assignment = given;
        latestNumber = 0;
        calls.add("prepare " + given.runId());
    }

    @Override
    public void follow(String runId, Timeline given) {
        timeline = given;
    }

    @Override
    public Sample sample(String runId, long number) {
        if (number > latestNumber) {
            latestNumber = number;
            latest = new Sample(
                    clock.nanos(),
                    Sample.State.RUNNING,
                    null,
                    Map.of(),
                    Map.of(1, tally),
                    Flow.EMPTY,
                    Clean.TRAIL,
                    usage);
            calls.add("cut " + number);
        }
        return latest;
    }

    @Override
    public void showBacklog(long messages) {
        calls.add("backlog " + messages);
    }

    @Override
    public void stop(String runId) {
        calls.add("stop " + runId);
    }

    @Override
    public long clockErrorNanos() {
        return 0;
    }

    @Override
    public void close() {
        calls.add("close");
    }
}
