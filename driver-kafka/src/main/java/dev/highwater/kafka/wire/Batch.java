package dev.highwater.kafka.wire;

import dev.highwater.driver.Acks;
import dev.highwater.driver.Message;
import dev.highwater.driver.Receipts;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.DefaultRecord;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.ByteUtils;

/** One record batch in the form that goes on the wire, and what {@link Acks} wants back for each of its messages. */
final class Batch {
    static final int HEADER_BYTES = DefaultRecordBatch.RECORD_BATCH_OVERHEAD;
    static final byte[] STAMP_KEY = Receipts.HEADER.getBytes(StandardCharsets.UTF_8);

    private static final int TICKET_BYTES = 3 * Long.BYTES + Integer.BYTES;

    /** What a producer's batches share. Tickets have a pool of their own, as they do not count as buffer memory. */
    record Supplies(Buffers records, Buffers tickets, Codec codec) {}

    final Lane lane;
    final long createdNanos;

    /** These say where the batch stands in its lane, which keeps them. */
    int sequence = RecordBatch.NO_SEQUENCE;

    int failures;
    long retryAtNanos;
    boolean inFlight;

    private final Supplies supplies;
    private final int limitBytes;
    private final double expectedRatio;
    private final long baseMillis;
    private long maxMillis;
    private ByteBuffer records;
    private ByteBuffer tickets;
    private int count;
    private int rawBytes;
    private boolean settled;

    /**
     * @param limitBytes the size, as compressed, at which it is full
     * @param expectedBytes room to start with, the header's included; it grows as needed
     */
    Batch(
            Lane lane,
            Supplies supplies,
            int limitBytes,
            int expectedBytes,
            int expectedCount,
            long createdNanos,
            long baseMillis) {
        this.lane = lane;
        this.supplies = supplies;
        this.limitBytes = limitBytes;
        this.createdNanos = createdNanos;
        this.baseMillis = baseMillis;
        expectedRatio = supplies.codec().expectedRatio();
        records = supplies.records().take(expectedBytes).position(HEADER_BYTES);
        tickets = supplies.tickets().take(expectedCount * TICKET_BYTES);
    }

    /** The size of a batch of this message alone, at most. Kafka's producer holds its limits against the same figure. */
    static int upperBound(Message message) {
        return HEADER_BYTES + DefaultRecord.MAX_RECORD_OVERHEAD + fieldBytes(message);
    }

    private static int fieldBytes(Message message) {
        byte[] key = message.key;
        byte[] stamp = message.header;
        return (key == null ? 1 : withLength(key.length))
                + withLength(message.size)
                + (stamp == null ? 1 : 1 + withLength(STAMP_KEY.length) + withLength(stamp.length));
    }

    private static int withLength(int bytes) {
        return ByteUtils.sizeOfVarint(bytes) + bytes;
    }

    enum Outcome {
        APPENDED,
        FULL,
        OUT_OF_MEMORY
    }

    Outcome append(Message message, long nowMillis) {
        long millis = nowMillis - baseMillis;
        int bodyBytes = 1 + ByteUtils.sizeOfVarlong(millis) + ByteUtils.sizeOfVarint(count) + fieldBytes(message);
        int recordBytes = withLength(bodyBytes);
        if (count > 0 && estimatedBytes() + recordBytes > limitBytes) {
            return Outcome.FULL;
        }
        if (recordBytes > records.remaining()) {
            int neededBytes = records.position() + recordBytes;
            if (Integer.compareUnsigned(neededBytes, Buffers.MAX_BYTES) > 0) {
                return Outcome.FULL;
            }
            if (!supplies.records().hasRoom(neededBytes)) {
                return Outcome.OUT_OF_MEMORY;
            }
            records = supplies.records().grow(records, neededBytes);
        }
        write(message, bodyBytes, millis);
        int at = count * TICKET_BYTES;
        if (tickets.capacity() - at < TICKET_BYTES) {
            tickets = supplies.tickets().grow(tickets.position(at), at + TICKET_BYTES);
        }
        tickets.putLong(at, message.ticket);
        tickets.putLong(at + Long.BYTES, message.dueNanos);
        tickets.putLong(at + 2 * Long.BYTES, message.sentNanos);
        tickets.putInt(at + 3 * Long.BYTES, message.size);
        maxMillis = Math.max(maxMillis, nowMillis);
        rawBytes += recordBytes;
        count++;
        return Outcome.APPENDED;
    }

    /** Kafka's record format, version 2. */
    private void write(Message message, int bodyBytes, long millis) {
        ByteBuffer out = records;
        int at = putVarlong(out, out.position(), bodyBytes);
        out.put(at++, (byte) 0);
        at = putVarlong(out, at, millis);
        at = putVarlong(out, at, count);
        byte[] key = message.key;
        at = key == null ? putVarlong(out, at, -1) : putField(out, at, key, key.length);
        at = putField(out, at, message.value, message.size);
        byte[] stamp = message.header;
        at = putVarlong(out, at, stamp == null ? 0 : 1);
        if (stamp != null) {
            at = putField(out, at, STAMP_KEY, STAMP_KEY.length);
            at = putField(out, at, stamp, stamp.length);
        }
        out.position(at);
    }

    private static int putField(ByteBuffer out, int at, byte[] bytes, int length) {
        int start = putVarlong(out, at, length);
        out.put(start, bytes, 0, length);
        return start + length;
    }

    /** Returns where it ends. Nearly all take one or two bytes, which need not move the buffer's position. */
    private static int putVarlong(ByteBuffer out, int at, long value) {
        long zigzag = (value << 1) ^ (value >> 63);
        if (zigzag >>> 7 == 0) {
            out.put(at, (byte) zigzag);
            return at + 1;
        }
        if (zigzag >>> 14 == 0) {
            out.putShort(at, (short) ((zigzag | 0x80) << 8 | zigzag >>> 7));
            return at + 2;
        }
        ByteUtils.writeVarlong(value, out.position(at));
        return out.position();
    }

    int count() {
        return count;
    }

    int uncompressedBytes() {
        return HEADER_BYTES + rawBytes;
    }

    int estimatedBytes() {
        return HEADER_BYTES + (int) (rawBytes * expectedRatio);
    }

    /** Its size on the wire once it is sealed. */
    int sizeBytes() {
        return records.position();
    }

    /** Ends appending, and compresses. */
    void seal() {
        if (supplies.codec().type() != CompressionType.NONE) {
            ByteBuffer packed = supplies.codec().compress(records.slice(HEADER_BYTES, rawBytes));
            supplies.records().release(records);
            records = supplies.records().take(HEADER_BYTES + packed.remaining());
            records.position(HEADER_BYTES).put(packed);
        }
    }

    /** Fills in the header of a sealed batch. The result is a view, which lasts until {@link #release}. */
    MemoryRecords toRecords(long producerId, short epoch) {
        ByteBuffer view = records.slice(0, sizeBytes());
        DefaultRecordBatch.writeHeader(
                view,
                0,
                count - 1,
                sizeBytes(),
                RecordBatch.MAGIC_VALUE_V2,
                supplies.codec().type(),
                TimestampType.CREATE_TIME,
                baseMillis,
                maxMillis,
                producerId,
                epoch,
                sequence,
                false,
                false,
                false,
                RecordBatch.NO_PARTITION_LEADER_EPOCH,
                count);
        return MemoryRecords.readableRecords(view.rewind());
    }

    /** Two sealed batches with this one's messages and sequences, for a broker that found it too large. */
    List<Batch> halves() {
        supplies.codec().distrust();
        int half = count / 2;
        Batch first = sibling(0);
        Batch second = sibling(half);
        Message message = new Message();
        int index = 0;
        for (Record record : toRecords(RecordBatch.NO_PRODUCER_ID, RecordBatch.NO_PRODUCER_EPOCH)
                .records()) {
            int at = index * TICKET_BYTES;
            message.key = Utils.toNullableArray(record.key());
            message.value = Utils.toArray(record.value());
            message.size = message.value.length;
            message.header = record.headers().length == 0 ? null : record.headers()[0].value();
            message.ticket = tickets.getLong(at);
            message.dueNanos = tickets.getLong(at + Long.BYTES);
            message.sentNanos = tickets.getLong(at + 2 * Long.BYTES);
            (index++ < half ? first : second).append(message, record.timestamp());
        }
        first.seal();
        second.seal();
        return List.of(first, second);
    }

    /** An empty batch with room for all of this one, whose first message will be this one's at {@code index}. */
    private Batch sibling(int index) {
        Batch sibling =
                new Batch(lane, supplies, Integer.MAX_VALUE, uncompressedBytes(), count, createdNanos, baseMillis);
        if (sequence != RecordBatch.NO_SEQUENCE) {
            sibling.sequence = DefaultRecordBatch.incrementSequence(sequence, index);
        }
        return sibling;
    }

    /** Whether its messages have had their outcome. They get only the first. */
    boolean settled() {
        return settled;
    }

    void acknowledge(Acks acks) {
        int partition = lane.partition;
        for (int at = 0; !settled && at < count * TICKET_BYTES; at += TICKET_BYTES) {
            acks.acknowledged(
                    tickets.getLong(at),
                    tickets.getLong(at + Long.BYTES),
                    tickets.getLong(at + 2 * Long.BYTES),
                    tickets.getInt(at + 3 * Long.BYTES),
                    partition);
        }
        settled = true;
    }

    void fail(Acks acks, Class<? extends Exception> cause) {
        for (int index = 0; !settled && index < count; index++) {
            acks.failed(tickets.getLong(index * TICKET_BYTES), cause.getSimpleName());
        }
        settled = true;
    }

    void release() {
        supplies.records().release(records);
        supplies.tickets().release(tickets);
    }
}
