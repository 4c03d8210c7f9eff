package dev.highwater.payload;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Checks and decodes stamps for one consumer. The accessors describe the last record that was {@link Kind#OURS}. */
public final class StampReader {

    public enum Kind {
        OURS,
        /** Without this run's stamp id. */
        FOREIGN,
        /** With this run's stamp id, but not as it was sent. */
        CORRUPT
    }

    private final CRC32C checksum = new CRC32C();
    private final int stampId;
    private long ticket;
    private long dueNanos;
    private long sender;

    public StampReader(int stampId) {
        this.stampId = stampId;
    }

    /** Both buffers run from position to limit, in big-endian order, and are left as they were. */
    public Kind read(@Nullable ByteBuffer value, @Nullable ByteBuffer header) {
        ByteBuffer carrier = header == null ? value : header;
        if (carrier == null || carrier.remaining() < Stamp.BYTES) {
            return Kind.FOREIGN;
        }
        int start = carrier.position();
        if (Integer.reverseBytes(carrier.getInt(start + Stamp.ID)) != stampId) {
            return Kind.FOREIGN;
        }
        checksum.reset();
        check(carrier, Stamp.ID);
        if (header != null && value != null) {
            check(value, 0);
        }
        if (Integer.reverseBytes(carrier.getInt(start + Stamp.CHECKSUM)) != (int) checksum.getValue()) {
            return Kind.CORRUPT;
        }
        ticket = Long.reverseBytes(carrier.getLong(start + Stamp.TICKET));
        dueNanos = Long.reverseBytes(carrier.getLong(start + Stamp.DUE));
        sender = Long.reverseBytes(carrier.getLong(start + Stamp.SENDER));
        if (header == null) {
            ticket *= Bits.GATHER;
            dueNanos ^= Stamp.dueMask(ticket);
            sender ^= Stamp.senderMask(ticket);
        }
        return Kind.OURS;
    }

    private void check(ByteBuffer bytes, int skipped) {
        int start = bytes.position();
        checksum.update(bytes.position(start + skipped));
        bytes.position(start);
    }

    public int producer() {
        return (int) (sender >>> Integer.SIZE);
    }

    public long ticket() {
        return ticket;
    }

    public long dueNanos() {
        return dueNanos;
    }

    /** Exact up to a send delay of 16 ms, and within one part in 16 million of the delay beyond. */
    public long sentNanos() {
        return dueNanos + (long) Float.intBitsToFloat((int) sender);
    }
}
