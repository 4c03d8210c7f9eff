package dev.highwater.driver;

import java.util.Map;

/**
 * A client's running totals. What does not apply to it is 0.
 *
 * @param wireBytesByBroker bytes written to each broker by a producer
 * @param batchBytes the size of the record batches that were sent, as compressed
 * @param uncompressedBytes the size of those batches before compression
 * @param blockedNanos time that sends waited for the cluster: a full buffer, metadata, a commit
 * @param throttledNanos time for which brokers asked this client to hold back
 * @param ioThread the id of the client's own network thread, or 0 if it has none
 */
public record ClientStats(
        Map<Integer, Long> wireBytesByBroker,
        long requests,
        long batches,
        long batchBytes,
        long uncompressedBytes,
        long blockedNanos,
        long throttledNanos,
        long ioThread) {

    public static final ClientStats NONE = new ClientStats(Map.of(), 0, 0, 0, 0, 0, 0, 0);

    public static ClientStats ofConsumer(long throttledNanos, long ioThread) {
        return new ClientStats(Map.of(), 0, 0, 0, 0, 0, throttledNanos, ioThread);
    }
}
