package dev.highwater.kafka.wire;

import dev.highwater.driver.Acks;
import dev.highwater.driver.ClientStats;
import dev.highwater.driver.Message;
import dev.highwater.driver.Producer;
import dev.highwater.driver.Settings;
import dev.highwater.kafka.config.ClientProperties;
import dev.highwater.kafka.failure.Attempt;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.clients.producer.BufferExhaustedException;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * A producer with no thread of its own: the caller's thread does the I/O, when it is idle and between sends.
 */
public final class WireProducer implements Producer {
    /** Sends that take some microseconds in all share a clock reading. */
    private static final int BYTES_PER_CLOCK_READING = 16 * 1024;

    /** A long run of sends stops this often for I/O, which bounds how late an acknowledgement is timed. */
    private static final long TURN_NANOS = 100_000;

    private final Acks acks;
    private final Attempt attempt;
    private final Link link;
    private final ProducerId identity;
    private final Lanes lanes;
    private final Accumulator accumulator;
    private final Sender sender;
    private final long maxRecordBytes;
    private final long maxBlockNanos;
    private final AtomicLong blockedNanos = new AtomicLong();

    /** Held around I/O and every call to {@link Acks}, so that {@link #close} can come from any thread. */
    private final ReentrantLock io = new ReentrantLock();

    private final AtomicBoolean closed = new AtomicBoolean();
    private long untimedBytes = BYTES_PER_CLOCK_READING;
    private long nowMillis;
    private long turnAtNanos = Link.NEVER;

    public static Producer create(Settings settings, Role role, Acks acks) {
        return Attempt.build(
                () -> new WireProducer(new ProducerConfig(ClientProperties.producer(settings, role)), role, acks));
    }

    private WireProducer(ProducerConfig config, Role role, Acks acks) {
        this.acks = acks;
        String topic = role.topic();
        attempt = Attempt.write(topic, role.id());
        Codec codec = new Codec(config, topic);
        boolean answered = !config.getString(ProducerConfig.ACKS_CONFIG).equals("0");
        link = new Link(config, topic, config.getInt(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION), answered);
        identity = new ProducerId(config.getBoolean(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG));
        long lingerMillis = Math.min(config.getLong(ProducerConfig.LINGER_MS_CONFIG), Integer.MAX_VALUE);
        lanes = new Lanes(link.topic(), identity, TimeUnit.MILLISECONDS.toNanos(lingerMillis));
        accumulator = new Accumulator(config, lanes, codec);
        sender = new Sender(config, link, lanes, identity, acks);
        maxRecordBytes = Math.min(
                Math.min(config.getInt(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), Buffers.MAX_BYTES),
                config.getLong(ProducerConfig.BUFFER_MEMORY_CONFIG));
        maxBlockNanos = TimeUnit.MILLISECONDS.toNanos(config.getLong(ProducerConfig.MAX_BLOCK_MS_CONFIG));
    }

    @Override
    public void prepare(Duration timeout) {
        long startNanos = Link.nowNanos();
        while (!closed.get() && !connect()) {
            if (Link.nowNanos() - startNanos > timeout.toNanos()) {
                throw attempt.failed(new TimeoutException());
            }
            turn(TimeUnit.MILLISECONDS.toNanos(10), false);
        }
    }

    /** Returns whether a first send would find everything in place, and works towards that. */
    private boolean connect() {
        io.lock();
        try {
            if (closed.get()) {
                return false;
            }
            link.topic().maybeThrowAnyException();
            lanes.route();
            boolean ready =
                    !lanes.all().isEmpty() && lanes.led().size() == lanes.all().size();
            for (Outbox outbox : lanes.outboxes()) {
                ready &= link.ready(outbox.node);
            }
            return ready && identity.obtain(link);
        } catch (KafkaException e) {
            throw attempt.failed(e);
        } finally {
            io.unlock();
        }
    }

    @Override
    public boolean offer(Message message) {
        int boundBytes = Batch.upperBound(message);
        untimedBytes += boundBytes;
        return untimedBytes < BYTES_PER_CLOCK_READING
                && boundBytes <= maxRecordBytes
                && accumulator.append(message, nowMillis, false);
    }

    @Override
    public void send(Message message) {
        readClocks();
        if (Batch.upperBound(message) > maxRecordBytes) {
            refuse(message, RecordTooLargeException.class);
        } else if (!accumulator.append(message, nowMillis, true)) {
            block(message);
        }
    }

    private void readClocks() {
        untimedBytes = 0;
        long nowNanos = Link.nowNanos();
        if (turnAtNanos == Link.NEVER) {
            turnAtNanos = nowNanos + TURN_NANOS;
        } else if (nowNanos >= turnAtNanos) {
            turn(0, false);
            turnAtNanos = Link.nowNanos() + TURN_NANOS;
        }
        nowMillis = System.currentTimeMillis();
    }

    private void block(Message message) {
        long leftNanos = maxBlockNanos;
        do {
            long startNanos = Link.nowNanos();
            turn(leftNanos, true);
            long waitedNanos = Link.nowNanos() - startNanos;
            blockedNanos.addAndGet(waitedNanos);
            leftNanos -= waitedNanos;
            nowMillis = System.currentTimeMillis();
            if (accumulator.append(message, nowMillis, true)) {
                return;
            }
        } while (leftNanos > 0 && !closed.get());
        refuse(message, lanes.all().isEmpty() ? TimeoutException.class : BufferExhaustedException.class);
    }

    private void refuse(Message message, Class<? extends Exception> cause) {
        io.lock();
        try {
            if (!closed.get()) {
                acks.failed(message.ticket, cause.getSimpleName());
            }
        } finally {
            io.unlock();
        }
    }

    @Override
    public void idle(long nanos) {
        untimedBytes = BYTES_PER_CLOCK_READING;
        turnAtNanos = Link.NEVER;
        if (closed.get()) {
            LockSupport.parkNanos(nanos);
            return;
        }
        // Coming back when a batch is due would shift the caller's ticks, and make batches larger than Kafka's.
        long endNanos = Link.nowNanos() + nanos;
        long leftNanos = nanos;
        do {
            turn(leftNanos, false);
            leftNanos = endNanos - Link.nowNanos();
        } while (leftNanos > 0 && !closed.get());
    }

    /** Sends what is due, then takes what has arrived, waiting at most this long for it. */
    private void turn(long waitNanos, boolean hurry) {
        io.lock();
        try {
            if (!closed.get()) {
                long startNanos = Link.nowNanos();
                long untilNanos = startNanos + Math.min(waitNanos, sender.sendDue(startNanos, hurry) - startNanos);
                link.poll(untilNanos - Link.nowNanos());
            }
        } catch (KafkaException e) {
            throw attempt.failed(e);
        } finally {
            io.unlock();
        }
    }

    @Override
    public void finish() {
        idle(0);
    }

    @Override
    public ClientStats stats() {
        return new ClientStats(
                link.written().byBroker(),
                sender.requests.get(),
                sender.batches.get(),
                sender.batchBytes.get(),
                sender.uncompressedBytes.get(),
                blockedNanos.get(),
                link.throttledNanos(),
                0);
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        link.wake();
        io.lock();
        try {
            link.close();
        } finally {
            io.unlock();
        }
    }
}
