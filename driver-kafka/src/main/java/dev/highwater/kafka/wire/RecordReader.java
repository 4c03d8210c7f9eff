package dev.highwater.kafka.wire;

import dev.highwater.driver.Receipts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.message.FetchResponseData.AbortedTransaction;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.jspecify.annotations.Nullable;

/** Hands the records of fetched batches to {@link Receipts}, where they lie and with no object for each. */
final class RecordReader {
    private static final int MAX_UNPACKED_BYTES = 1 << 30;

    private final Receipts receipts;
    private final boolean checkCrcs;
    private final BufferSupplier codecBuffers = BufferSupplier.create();
    private ByteBuffer unpacked = ByteBuffer.allocate(0);

    /** The bytes being read, the place in them, and the two views of them that {@link Receipts} gets. */
    private ByteBuffer bytes = unpacked;

    private int at;
    private ByteBuffer value = bytes;
    private ByteBuffer stamp = bytes;

    RecordReader(Receipts receipts, boolean checkCrcs) {
        this.receipts = receipts;
        this.checkCrcs = checkCrcs;
    }

    /**
     * Delivers from the cursor on, and moves it past the last whole batch.
     *
     * @param aborted the transactions to leave out, which a broker lists only for {@code read_committed}
     */
    void read(Cursor cursor, MemoryRecords records, @Nullable List<AbortedTransaction> aborted) {
        AbortedBatches skipped = aborted == null || aborted.isEmpty() ? null : new AbortedBatches(aborted);
        ByteBuffer buffer = records.buffer();
        int start = buffer.position();
        receipts.partition(cursor.partition);
        for (RecordBatch batch : records.batches()) {
            if (checkCrcs) {
                batch.ensureValid();
            }
            boolean wanted = (skipped == null || !skipped.contains(batch)) && !batch.isControlBatch();
            if (wanted && batch instanceof DefaultRecordBatch current) {
                if (current.isCompressed()) {
                    unpack(current);
                    readFrom(unpacked, 0);
                } else {
                    readFrom(buffer, start + Batch.HEADER_BYTES);
                }
                deliver(current.baseOffset(), current.countOrNull(), cursor.offset);
            } else if (wanted) {
                deliverLegacy(batch, cursor.offset);
            }
            cursor.offset = Math.max(cursor.offset, batch.nextOffset());
            start += batch.sizeInBytes();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void readFrom(ByteBuffer buffer, int start) {
        if (buffer != bytes) {
            bytes = buffer;
            value = buffer.duplicate();
            stamp = buffer.duplicate();
        }
        at = start;
    }

    /** Kafka's record format, version 2. */
    private void deliver(long baseOffset, int count, long fromOffset) {
        for (int left = count; left > 0; left--) {
            int length = varint();
            int end = at + length;
            at++; // attributes
            skipVarlong(); // timestamp
            long offset = baseOffset + varint();
            skip(varint()); // key
            ByteBuffer payload = field(value);
            ByteBuffer header = findStamp();
            if (at != end) {
                throw new CorruptRecordException("The record at offset " + offset + " is not as long as it says.");
            }
            if (offset >= fromOffset) {
                receipts.received(offset, payload, header);
            }
        }
    }

    private @Nullable ByteBuffer findStamp() {
        ByteBuffer found = null;
        for (int left = varint(); left > 0; left--) {
            int keyLength = varint();
            boolean ours = isStampKey(keyLength);
            skip(keyLength);
            if (ours) {
                found = field(stamp);
            } else {
                skip(varint());
            }
        }
        return found;
    }

    private boolean isStampKey(int length) {
        boolean same = length == Batch.STAMP_KEY.length;
        for (int i = 0; same && i < length; i++) {
            same = bytes.get(at + i) == Batch.STAMP_KEY[i];
        }
        return same;
    }

    private @Nullable ByteBuffer field(ByteBuffer view) {
        int length = varint();
        if (length < 0) {
            return null;
        }
        view.limit(at + length).position(at);
        at += length;
        return view;
    }

    /** A negative length stands for null. */
    private void skip(int length) {
        at += Math.max(length, 0);
    }

    private void skipVarlong() {
        while (bytes.get(at) < 0) {
            at++;
        }
        at++;
    }

    /** Nearly all take one or two bytes, which get no loop. */
    private int varint() {
        int zigzag = bytes.get(at++);
        if (zigzag < 0) {
            int next = bytes.get(at++);
            zigzag = (zigzag & 0x7f) | (next & 0x7f) << 7;
            for (int shift = 14; next < 0; shift += 7) {
                next = bytes.get(at++);
                zigzag |= (next & 0x7f) << shift;
            }
        }
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private void unpack(DefaultRecordBatch batch) {
        try (InputStream in = batch.recordInputStream(codecBuffers)) {
            byte[] array = unpacked.array();
            int length = in.readNBytes(array, 0, array.length);
            while (length == array.length) {
                if (length >= MAX_UNPACKED_BYTES) {
                    throw new RecordTooLargeException("A batch unpacks to 1 GiB or more. Read it with engine: client.");
                }
                array = Arrays.copyOf(array, Math.max(2 * length, 64 * 1024));
                length += in.readNBytes(array, length, array.length - length);
            }
            unpacked = ByteBuffer.wrap(array, 0, length);
        } catch (IOException e) {
            throw new CorruptRecordException("The batch at offset " + batch.baseOffset() + " does not unpack.", e);
        }
    }

    /** What producers older than Kafka 0.11 left in a topic. */
    private void deliverLegacy(RecordBatch batch, long fromOffset) {
        for (Record record : batch) {
            if (record.offset() >= fromOffset) {
                receipts.received(record.offset(), record.value(), null);
            }
        }
    }
}
