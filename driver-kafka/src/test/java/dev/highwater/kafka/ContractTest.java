package dev.highwater.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.highwater.driver.ClientStats;
import dev.highwater.driver.DriverException;
import dev.highwater.driver.Producer;
import dev.highwater.driver.Settings;
import dev.highwater.driver.Settings.Engine;
import dev.highwater.kafka.Reader.Received;
import dev.highwater.kafka.Sender.Ack;
import dev.highwater.kafka.Sender.Failure;
import dev.highwater.kafka.secured.SecuredCluster;
import dev.highwater.kafka.secured.SecuredCluster.Listener;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every engine promises the framework, on a real broker. */
@ParameterizedClass
@EnumSource(Engine.class)
class ContractTest {
    private final Engine engine;

    ContractTest(Engine engine) {
        this.engine = engine;
    }

    private Written plain() {
        // A consumer that leaves waits for its last fetch.
        return Written.at(engine, Listener.PLAINTEXT).consumer("fetch.max.wait.ms=20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "all"})
    void everyMessageIsAcknowledgedOnceAndReadOnceInOrder(String acks) {
        try (var rig =
                new Rig(plain().producer("acks=" + acks, "batch.size=2000").resolve(), 3)) {
            Reader reader = rig.reader();
            Sender sender = rig.sender().send(1000, 100).settle();
            List<Received> received = reader.await(1000);

            assertThat(sender.failures).isEmpty();
            assertThat(sender.acks)
                    .containsExactlyInAnyOrderElementsOf(received.stream()
                            .map(it ->
                                    new Ack(it.ticket(), 1000 + it.ticket(), 2000 + it.ticket(), 100, it.partition()))
                            .toList());
            assertThat(received.stream().map(Received::ticket).sorted().toList())
                    .isEqualTo(upTo(1000));
            List<Long> ends = rig.endOffsets();
            for (int partition = 0; partition < 3; partition++) {
                int wanted = partition;
                var log =
                        received.stream().filter(it -> it.partition() == wanted).toList();
                assertThat(log.stream().map(Received::offset).toList()).isEqualTo(upTo(ends.get(partition)));
                assertThat(log.stream().map(Received::ticket).toList()).isSorted();
            }
        }
    }

    @Test
    void aKeyGoesToThePartitionThatKafkasDefaultPartitionerPicks() {
        try (var rig = new Rig(plain().resolve(), 7)) {
            Sender sender = rig.sender();
            for (int i = 0; i < 100; i++) {
                sender.send(key(i), new byte[10], 10, null);
            }
            assertThat(sender.settle().acks)
                    .hasSize(100)
                    .allSatisfy(ack -> assertThat(ack.partition())
                            .isEqualTo(Utils.toPositive(Utils.murmur2(key(ack.ticket()))) % 7));
        }
    }

    @Test
    void payloadsFromOneByteToTheBrokersLimitArriveIntactWithTheirHeaders() {
        try (var rig = new Rig(plain().resolve(), 1)) {
            Sender sender = rig.sender();
            List<Received> expected = new ArrayList<>();
            var random = new Random(1);
            for (int size : new int[] {1, 31, 63, 64, 8191, 8192, 16_384, 100_000, 1_048_400}) {
                byte[] longer = new byte[size + random.nextInt(2) * 17];
                random.nextBytes(longer);
                byte[] header = size < 64 ? key(size) : null;
                sender.send(null, longer, size, header);
                expected.add(new Received(
                        0,
                        expected.size(),
                        ByteBuffer.wrap(Arrays.copyOf(longer, size)),
                        header == null ? null : ByteBuffer.wrap(header)));
            }
            assertThat(sender.settle().failures).isEmpty();
            assertThat(rig.reader().await(expected.size())).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void eachCodecRoundTripsAndTheTotalsMatchTheBrokersLog(String codec) throws Exception {
        try (var rig = new Rig(
                plain().producer("compression.type=" + codec, "linger.ms=50").resolve(), 1)) {
            Sender sender = rig.sender().send(500, 1000).settle();
            Reader reader = rig.reader();
            assertThat(reader.await(500).stream().map(Received::ticket).toList())
                    .isEqualTo(upTo(500));

            ClientStats stats = sender.producer.stats();
            long logBytes = logBytes(rig.topic);
            assertThat(stats.batchBytes()).isEqualTo(logBytes);
            // Around its payload a record has 9 to 12 bytes, and a batch 61.
            assertThat(stats.uncompressedBytes() - 61 * stats.batches()).isBetween(500 * 1009L, 500 * 1012L);
            if (codec.equals("none")) {
                assertThat(stats.uncompressedBytes()).isEqualTo(logBytes);
            } else {
                assertThat(stats.uncompressedBytes()).isGreaterThan(3 * logBytes);
            }
            assertThat(stats.requests()).isPositive();
            assertThat(stats.throttledNanos()).isZero();
            assertThat(stats.wireBytesByBroker()).containsOnlyKeys(1);
            assertThat(stats.wireBytesByBroker().get(1)).isBetween(logBytes, logBytes + 200 * stats.requests() + 2000);
        }
    }

    @Test
    void aRefusedMessageFailsByItsCauseAndLaterOnesStillGo() {
        Settings settings =
                plain().producer("max.request.size=100000", "batch.size=1000").resolve();
        try (var rig = new Rig(settings, "test-", 1, Map.of("max.message.bytes", "10000"))) {
            Sender sender = rig.sender()
                    .send(1, 200_000)
                    .settle()
                    .send(1, 20_000)
                    .settle()
                    .send(1, 100)
                    .settle();

            assertThat(sender.failures)
                    .containsExactly(
                            new Failure(0, "RecordTooLargeException"), new Failure(1, "RecordTooLargeException"));
            assertThat(sender.acks).extracting(Ack::ticket).containsExactly(2L);
            assertThat(rig.endOffsets()).containsExactly(1L);
        }
    }

    @Test
    void aGroupStartsWhereItWasPositionedAndMembersShareThePartitions() {
        try (var rig = new Rig(plain().consumer("heartbeat.interval.ms=100").resolve(), 4)) {
            Sender sender = rig.sender().send(50, 10).settle();
            rig.position(rig.endOffsets());
            Reader first = rig.member(0, 2);
            Reader second = rig.member(1, 2);
            Runnable both = () -> {
                first.poll();
                second.poll();
            };
            Rig.until(() -> first.consumer.positioned() == 2 && second.consumer.positioned() == 2, both);

            for (long ticket = 50; ticket < 150; ticket++) {
                sender.send(key(ticket), ByteBuffer.allocate(8).putLong(ticket).array(), 8, null);
            }
            sender.settle();
            Rig.until(() -> first.received.size() + second.received.size() >= 100, both);

            assertThat(first.received).isNotEmpty();
            assertThat(second.received).isNotEmpty();
            first.received.addAll(second.received);
            assertThat(first.received.stream().map(Received::ticket).sorted().toList())
                    .isEqualTo(upTo(150).subList(50, 150));
        }
    }

    @Test
    void nothingIsDeliveredWhilePausedAndEverythingAfterwards() {
        try (var rig = new Rig(plain().resolve(), 2)) {
            Reader reader = rig.reader();
            Sender sender = rig.sender();
            reader.poll();
            reader.consumer.pause(true);
            sender.send(100, 10).settle();
            reader.pollFor(Duration.ofMillis(300));
            assertThat(reader.received).isEmpty();

            reader.consumer.pause(false);
            assertThat(reader.await(100).stream().map(Received::ticket).sorted().toList())
                    .isEqualTo(upTo(100));
        }
    }

    @Test
    void aConsumerWhosePositionWasDeletedCarriesOnFromTheEarliestOffset() {
        try (var rig = new Rig(plain().consumer("auto.offset.reset=latest").resolve(), 1)) {
            rig.position(List.of(0L));
            rig.sender().send(100, 10).settle();
            rig.cluster.deleteRecords(Map.of(rig.topic, List.of(60L)));

            assertThat(rig.member(0, 1).await(40).stream().map(Received::offset).toList())
                    .isEqualTo(upTo(100).subList(60, 100));
        }
    }

    @Test
    void someoneElsesTombstoneAndHeadersAreDeliveredAsNoValueAndNoHeader() {
        try (var rig = new Rig(plain().resolve(), 1)) {
            Map<String, Object> properties =
                    Map.of("bootstrap.servers", SecuredCluster.shared().address(Listener.PLAINTEXT));
            try (var other = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
                var tombstone = new ProducerRecord<byte[], byte[]>(rig.topic, key(0), null);
                tombstone.headers().add("trace", key(1)).add("hw", null);
                var _ = other.send(tombstone);
            }
            assertThat(rig.reader().await(1)).containsExactly(new Received(0, 0, null, null));
        }
    }

    @Test
    void wakeEndsALongPoll() throws Exception {
        try (var rig = new Rig(plain().resolve(), 1)) {
            Reader reader = rig.reader();
            var poll = CompletableFuture.runAsync(() -> reader.consumer.poll(Duration.ofMinutes(10)));
            reader.consumer.wake();
            poll.get(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS);

            rig.sender().send(1, 10).settle();
            assertThat(reader.await(1)).hasSize(1);
        }
    }

    @Test
    void prepareKeepsItsDeadlineWhateverTheUsersTimeOuts() {
        Settings settings = plain().producer("request.timeout.ms=1200000", "max.block.ms=1200000")
                .resolve();
        Producer producer = new Sender(settings, new Producer.Role("test-lost", "test-absent")).producer;
        try {
            assertThatThrownBy(() -> producer.prepare(Duration.ofMillis(300)))
                    .isInstanceOf(DriverException.class)
                    .hasMessageContaining("test-absent");
        } finally {
            producer.close();
        }
    }

    @Test
    void aQuotaShowsAsThrottledAndBlockedTimeAndCloseFreesTheBlockedSend() throws Exception {
        var role = new Producer.Role(Rig.name("test-throttled-"), "");
        var quota = new ClientQuotaAlteration(
                new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, role.id())),
                List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 100.0)));
        SecuredCluster.shared().admin().alterClientQuotas(List.of(quota)).all().get();
        Settings settings =
                plain().producer("buffer.memory=100000", "max.block.ms=600000").resolve();
        try (var rig = new Rig(settings, 1)) {
            var sender = new Sender(settings, new Producer.Role(role.id(), rig.topic));
            long start = System.nanoTime();
            sender.producer.prepare(Rig.PATIENCE);
            var sending = CompletableFuture.runAsync(() -> sender.send(2000, 1000));

            await().atMost(Rig.PATIENCE).until(() -> {
                ClientStats stats = sender.producer.stats();
                return stats.throttledNanos() > 300_000_000 && stats.blockedNanos() > 300_000_000;
            });
            ClientStats stats = sender.producer.stats();
            assertThat(List.of(stats.throttledNanos(), stats.blockedNanos()))
                    .allSatisfy(nanos -> assertThat(nanos).isLessThan(System.nanoTime() - start));
            assertThat(sending).isNotDone();

            sender.producer.close();
            sending.get(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS);
            assertThat(sender.failures).isEmpty();
            assertThat(sender.producer.stats().batchBytes()).isGreaterThanOrEqualTo(stats.batchBytes());
        }
    }

    private static long logBytes(String topic) throws Exception {
        return SecuredCluster.shared()
                .admin()
                .describeLogDirs(List.of(1))
                .allDescriptions()
                .get()
                .get(1)
                .values()
                .stream()
                .flatMap(folder -> folder.replicaInfos().entrySet().stream())
                .filter(replica -> replica.getKey().topic().equals(topic))
                .mapToLong(replica -> replica.getValue().size())
                .sum();
    }

    private static byte[] key(long number) {
        return ("key-" + number).getBytes(UTF_8);
    }

    private static List<Long> upTo(long end) {
        return LongStream.range(0, end).boxed().toList();
    }
}
