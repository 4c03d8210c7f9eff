package dev.highwater.kafka.wire;

import dev.highwater.driver.ClientStats;
import dev.highwater.driver.Consumer;
import dev.highwater.driver.Receipts;
import dev.highwater.driver.Settings;
import dev.highwater.kafka.config.ClientProperties;
import dev.highwater.kafka.failure.Attempt;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;

/**
 * A consumer that takes its partitions by assignment and joins no group. The caller's thread does the I/O, inside
 * {@link #poll}.
 */
public final class WireConsumer implements Consumer {
    /** Retries that have no event to wait for are looked at this often. */
    private static final long MAX_WAIT_NANOS = 50_000_000;

    /** Kafka's consumer allows the same. */
    private static final int MAX_IN_FLIGHT = 100;

    private final Attempt attempt;
    private final Link link;
    private final Cursors cursors;
    private final GroupOffsets offsets;
    private final Fetcher fetcher;
    private final AtomicBoolean woken = new AtomicBoolean();
    private boolean closed;

    public static Consumer create(Settings settings, Role role, Receipts receipts) {
        return Attempt.build(() -> new WireConsumer(
                new ConsumerConfig(ClientProperties.consumer(settings, role)),
                role,
                settings.commitInterval(),
                receipts));
    }

    private WireConsumer(ConsumerConfig config, Role role, Duration commitInterval, Receipts receipts) {
        attempt = Attempt.read(role.topic(), role.group());
        link = new Link(config, role.topic(), MAX_IN_FLIGHT, true);
        cursors = new Cursors(link, role);
        Duration interval = config.getBoolean(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG)
                ? Duration.ofMillis(config.getInt(ConsumerConfig.AUTO_COMMIT_INTERVAL_MS_CONFIG))
                : commitInterval;
        offsets = new GroupOffsets(link, cursors, role, interval);
        fetcher = new Fetcher(config, link, cursors, receipts);
    }

    @Override
    public void poll(Duration timeout) {
        try {
            awaitRecords(timeout);
            offsets.advance(true);
        } catch (KafkaException e) {
            throw attempt.failed(e);
        }
    }

    private void awaitRecords(Duration timeout) {
        long nowNanos = Link.nowNanos();
        long endNanos = nowNanos + timeout.toNanos();
        do {
            link.topic().maybeThrowAnyException();
            cursors.route();
            offsets.advance(false);
            if (offsets.loaded()) {
                cursors.placeAtEarliest();
            }
            long untilNanos = Math.min(endNanos, fetcher.fetchDue(nowNanos));
            link.poll(Math.min(untilNanos - nowNanos, MAX_WAIT_NANOS));
            nowNanos = Link.nowNanos();
        } while (!fetcher.delivered() && nowNanos < endNanos && !woken.getAndSet(false));
    }

    @Override
    public int positioned() {
        return cursors.positioned();
    }

    @Override
    public void pause(boolean paused) {
        fetcher.pause(paused);
    }

    @Override
    public ClientStats stats() {
        return ClientStats.ofConsumer(link.throttledNanos(), 0);
    }

    @Override
    public void wake() {
        woken.set(true);
        link.wake();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            link.close();
        }
    }
}
