package dev.highwater.worker;

import dev.highwater.driver.Message;
import dev.highwater.driver.Producer;
import dev.highwater.payload.Source;
import dev.highwater.payload.Ticket;
import dev.highwater.sample.Count;
import dev.highwater.schedule.Phase;
import dev.highwater.schedule.Slice;
import dev.highwater.spec.Latency;
import dev.highwater.spec.Workload;
import java.util.Objects;
import java.util.SplittableRandom;

/** Paces one producer through the timeline's phases, on a thread of its own. */
final class SendLoop {
    /** A clock reading serves this many messages at most. */
    private static final int OFFERS_PER_READING = 32;

    private static final long MAX_TICK_NANOS = 1_000_000;

    private final Assignment assignment;
    private final int index;
    private final Cue cue;
    private final Book<Page> book = new Book<>(new Page());
    private final Message message = new Message();
    private final long[] delayNanos = new long[OFFERS_PER_READING];
    private final long tickNanos;
    private long sequence;

    SendLoop(Assignment assignment, int index, Cue cue) {
        this.assignment = assignment;
        this.index = index;
        this.cue = cue;
        // Wake-ups are our largest cost, and a delay of a tenth of the linger changes no batch.
        tickNanos = Math.min(MAX_TICK_NANOS, assignment.tuning().linger().toNanos() / 10);
    }

    /** Returns when the worker stops. */
    void run(Producer producer, Source source) {
        SplittableRandom poisson = assignment.arrivals() == Workload.Arrivals.POISSON
                ? new SplittableRandom(new SplittableRandom(~assignment.seed() + index).nextLong())
                : null;
        int id = 1;
        while (cue.running) {
            Phase phase = cue.timeline.phase(id);
            long wait = phase == null ? Cue.WATCH_NANOS : phase.startNanos() - cue.clock.nanos();
            if (phase == null || wait > 0) {
                producer.idle(Math.min(wait, Cue.WATCH_NANOS));
                continue;
            }
            Slice slice = new Slice(phase.pace(), index, assignment.totalProducers(), poisson);
            boolean completed = play(id, slice, producer, source);
            producer.finish();
            Sheet sheet = book.open().sheet(id++);
            sheet.add(Count.COMPLETED_PRODUCERS, completed ? 1 : 0);
            sheet.add(Count.STOPPED_PRODUCERS, 1);
            book.close();
        }
    }

    /** Returns whether everything that was due has been sent. */
    private boolean play(int id, Slice slice, Producer producer, Source source) {
        long now = cue.clock.nanos();
        long woke = now;
        while (cue.running) {
            Phase phase = Objects.requireNonNull(cue.timeline.phase(id));
            long due = due(phase, slice, now);
            if (slice.exhausted() || due >= phase.endNanos()) {
                return true;
            }
            if (now >= phase.giveUpNanos()) {
                return false;
            }
            if (due > now) {
                producer.idle(Math.min(Math.max(due, woke + tickNanos) - cue.clock.nanos(), Cue.WATCH_NANOS));
                now = cue.clock.nanos();
                woke = now;
            } else {
                if (!offerDue(id, phase, slice, now, producer, source)) {
                    producer.send(message);
                }
                now = cue.clock.nanos();
            }
        }
        return false;
    }

    private static long due(Phase phase, Slice slice, long nowNanos) {
        return phase.pace().scheduled() ? phase.startNanos() + slice.dueNanos() : nowNanos;
    }

    /**
     * Offers and counts the next message, and those after it that are due too. Returns false if the last was not
     * taken, so that it is counted before a send that may block.
     */
    private boolean offerDue(int id, Phase phase, Slice slice, long nowNanos, Producer producer, Source source) {
        long lastNanos = Math.min(nowNanos, phase.endNanos() - 1);
        long dueNanos = due(phase, slice, nowNanos);
        message.sentNanos = nowNanos;
        int count = 0;
        boolean taken;
        do {
            message.ticket = Ticket.of(id, sequence++);
            message.dueNanos = dueNanos;
            delayNanos[count++] = nowNanos - dueNanos;
            slice.advance();
            source.fill(message);
            taken = producer.offer(message);
            dueNanos = due(phase, slice, nowNanos);
        } while (taken && count < delayNanos.length && !slice.exhausted() && dueNanos <= lastNanos);
        Sheet sheet = book.open().sheet(id);
        sheet.add(Count.SENT, count);
        for (int i = 0; i < count; i++) {
            sheet.record(Latency.SEND_DELAY, delayNanos[i]);
        }
        book.close();
        return taken;
    }

    /** Takes a blank page and returns another. */
    Page collect(Page blank, Collecting sample) {
        Page written = book.turn(blank);
        written.moveSheetsTo(sample);
        return written;
    }
}
