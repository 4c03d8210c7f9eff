package dev.highwater.kafka;

import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Keeps Kafka's clients from flooding the log. They warn of every throttled response, retried batch and refused
 * connection, which for hundreds of clients is thousands of lines a second.
 */
final class ClientLog implements Filter {
    static final int LINES_PER_PERIOD = 10;
    static final Duration PERIOD = Duration.ofSeconds(30);

    // Held here because the logging framework forgets the settings of a logger that nobody refers to.
    private static final Logger KAFKA = Logger.getLogger("org.apache.kafka");
    private static final List<Logger> REPETITIVE = List.of(
            Logger.getLogger("org.apache.kafka.clients.NetworkClient"),
            Logger.getLogger("org.apache.kafka.clients.Metadata"),
            Logger.getLogger("org.apache.kafka.common.network.Selector"),
            Logger.getLogger("dev.highwater.kafka.wire.Sockets"),
            Logger.getLogger("org.apache.kafka.clients.producer.internals.Sender"),
            Logger.getLogger("org.apache.kafka.clients.consumer.internals.FetchCollector"),
            Logger.getLogger("org.apache.kafka.clients.consumer.internals.ConsumerCoordinator"));

    private final LongSupplier nanoClock;
    private long periodStartNanos;
    private int lines;
    private long leftOut;

    ClientLog(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        this.periodStartNanos = nanoClock.getAsLong();
    }

    static void limit() {
        // Below this level each client prints its settings, and masks only those that Kafka knows to be secret.
        KAFKA.setLevel(Level.WARNING);
        REPETITIVE.forEach(logger -> logger.setFilter(new ClientLog(System::nanoTime)));
    }

    @Override
    public synchronized boolean isLoggable(LogRecord line) {
        long now = nanoClock.getAsLong();
        if (now - periodStartNanos >= PERIOD.toNanos()) {
            periodStartNanos = now;
            lines = 0;
        }
        if (lines == LINES_PER_PERIOD) {
            leftOut++;
            return false;
        }
        lines++;
        if (leftOut > 0) {
            line.setMessage(line.getMessage() + " (" + leftOut + " earlier lines from this source were left out)");
            leftOut = 0;
        }
        return true;
    }
}
