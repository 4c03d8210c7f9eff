package dev.highwater.failures;

import dev.highwater.integrity.Clean;
import dev.highwater.integrity.Trail;
import dev.highwater.integrity.Trails;
import dev.highwater.sample.Count;
import dev.highwater.sample.Flow;
import dev.highwater.sample.Gauge;
import dev.highwater.sample.Sample;
import dev.highwater.sample.Tally;
import dev.highwater.sample.Usage;
import dev.highwater.schedule.Phase;
import dev.highwater.schedule.Timeline;
import dev.highwater.spec.Latency;
import dev.highwater.time.Clock;
import dev.highwater.worker.Assignment;
import dev.highwater.worker.Host;
import dev.highwater.worker.Worker;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * Reports, with no clients, what one producer or one consumer would in a perfect run of one phase. Each topic has one
 * of each and one partition.
 */
final class CannedWorker implements Worker {
    private final String name;
    private final Clock clock;
    private Assignment assignment;
    private Phase phase;
    private boolean stopped;
    private boolean completed;
    private long count;
    private long cutNanos;

    CannedWorker(String name, Clock clock) {
        this.name = name;
        this.clock = clock;
    }

    @Override
    public void prepare(Assignment given) {
        assignment = given;
    }

    @Override
    public void follow(String runId, Timeline timeline) {
        phase = timeline.phase(1);
    }

    @Override
    public Sample sample(String runId, long number) {
        long now = clock.nanos();
        boolean sends = !assignment.senders().isEmpty();
        int topic = sends
                ? assignment.senders().getFirst().topic()
                : assignment.receivers().getFirst().group();
        long from = count;
        count = phase == null || now <= phase.startNanos() ? 0 : phase.dueBy(now) / assignment.totalProducers();
        long fresh = count - from;
        Usage usage =
                new Usage(Map.of(Gauge.ELAPSED_NANOS, now - cutNanos, Gauge.CORE_NANOS, now - cutNanos), Map.of());
        cutNanos = now;
        Sample.State state = stopped ? Sample.State.STOPPED : Sample.State.RUNNING;
        Map<Integer, Integer> positioned = sends ? Map.of() : Map.of(topic, 1);
        if (fresh == 0) {
            return new Sample(now, state, null, positioned, Map.of(), Flow.EMPTY, Clean.TRAIL, usage);
        }
        Flow flow = sends
                ? new Flow(Map.of(topic, Map.of(0, fresh)), Map.of(), now, Map.of())
                : new Flow(Map.of(), Map.of(topic, fresh), 0, Map.of(topic, now));
        Trail trail = sends ? Trails.acknowledged(topic, from, count) : Trails.read(topic, from, count);
        return new Sample(now, state, null, positioned, Map.of(1, tally(sends, fresh, now)), flow, trail, usage);
    }

    private Tally tally(boolean sends, long messages, long now) {
        Map<Count, Long> counts = new EnumMap<>(Count.class);
        (sends ? List.of(Count.SENT, Count.ACKNOWLEDGED, Count.ACKS) : List.of(Count.CONSUMED, Count.RECEIPTS))
                .forEach(kind -> counts.put(kind, messages));
        if (sends && !completed && now >= phase.endNanos()) {
            completed = true;
            counts.putAll(Map.of(Count.COMPLETED_PRODUCERS, 1L, Count.STOPPED_PRODUCERS, 1L));
        }
        Histogram micros = new Histogram(Tally.DIGITS);
        micros.recordValueWithCount(sends ? 1000 : 2000, messages);
        return new Tally(counts, Map.of(sends ? Latency.PUBLISH : Latency.END_TO_END, micros), Map.of());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Host host() {
        return Host.here();
    }

    @Override
    public void stop(String runId) {
        stopped = true;
    }

    @Override
    public long clockErrorNanos() {
        return 0;
    }

    @Override
    public void close() {}
}
