package dev.highwater.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.driver.Consumer;
import dev.highwater.driver.Receipts;
import dev.highwater.driver.Settings;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.utils.Utils;

/** A consumer that keeps everything that it is given. */
final class Reader implements Receipts {
    record Received(int partition, long offset, ByteBuffer value, ByteBuffer header) {
        long ticket() {
            return value.getLong(0);
        }
    }

    final Consumer consumer;
    final List<Received> received = new ArrayList<>();
    private boolean inBurst;
    private int partition;
    private boolean left;

    Reader(Settings settings, Consumer.Role role) {
        consumer = Written.DRIVER.consumer(settings, role, this);
    }

    void poll() {
        consumer.poll(Duration.ofMillis(10));
        assertThat(inBurst).as("a burst left open").isFalse();
    }

    void pollUntil(BooleanSupplier done) {
        Rig.until(done, this::poll);
    }

    void pollFor(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        pollUntil(() -> System.nanoTime() - end > 0);
    }

    List<Received> await(int count) {
        pollUntil(() -> received.size() >= count);
        return received;
    }

    void leave() {
        if (!left) {
            left = true;
            consumer.close();
        }
    }

    @Override
    public void open() {
        inBurst = true;
        partition = -1;
    }

    @Override
    public void partition(int partition) {
        this.partition = partition;
    }

    @Override
    public void received(long offset, ByteBuffer value, ByteBuffer header) {
        assertThat(inBurst && partition >= 0)
                .as("in a burst, after its partition")
                .isTrue();
        received.add(new Received(partition, offset, copy(value), copy(header)));
    }

    @Override
    public void close() {
        inBurst = false;
    }

    private static ByteBuffer copy(ByteBuffer buffer) {
        return buffer == null ? null : ByteBuffer.wrap(Utils.toArray(buffer));
    }
}
