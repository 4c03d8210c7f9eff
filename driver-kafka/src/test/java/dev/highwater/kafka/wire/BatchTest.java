package dev.highwater.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.driver.Message;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class BatchTest {
    private static final long BASE_MILLIS = 1L << 41;

    static Batch.Supplies supplies() {
        var config = new ProducerConfig(Map.of(
                "bootstrap.servers",
                "localhost:1",
                "key.serializer",
                ByteArraySerializer.class,
                "value.serializer",
                ByteArraySerializer.class));
        return new Batch.Supplies(new Buffers(1 << 30), new Buffers(1 << 30), new Codec(config, "topic"));
    }

    /** Its count, sizes and times cross the points at which a varint takes a second and a third byte. */
    @Test
    void aBatchHasTheBytesThatKafkasBuilderWrites() {
        SplittableRandom random = new SplittableRandom(1);
        var batch = new Batch(new Lane(0, new ProducerId(false)), supplies(), 1 << 30, 100, 1, 0, BASE_MILLIS);
        SimpleRecord[] records = new SimpleRecord[8300];
        for (int index = 0; index < records.length; index++) {
            Message message = new Message();
            message.key = random.nextBoolean() ? null : bytes(random, random.nextInt(70));
            message.value = bytes(random, index < 200 ? 8000 + index : random.nextInt(100));
            message.size = message.value.length;
            message.header = random.nextBoolean() ? null : bytes(random, 32);
            long millis = BASE_MILLIS + (index == 0 ? 0 : random.nextLong() >> random.nextInt(24, 64));
            Header[] headers =
                    message.header == null ? new Header[0] : new Header[] {new RecordHeader("hw", message.header)};

            assertThat(batch.append(message, millis)).isEqualTo(Batch.Outcome.APPENDED);
            records[index] = new SimpleRecord(millis, message.key, message.value, headers);
        }
        batch.seal();

        assertThat(batch.toRecords(RecordBatch.NO_PRODUCER_ID, RecordBatch.NO_PRODUCER_EPOCH)
                        .buffer()
                        .mismatch(MemoryRecords.withRecords(Compression.NONE, records)
                                .buffer()))
                .isEqualTo(-1);
    }

    private static byte[] bytes(SplittableRandom random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
