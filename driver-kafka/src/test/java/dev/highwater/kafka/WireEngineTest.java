package dev.highwater.kafka;

import static dev.highwater.driver.Settings.Engine.CLIENT;
import static dev.highwater.driver.Settings.Engine.WIRE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.highwater.driver.Consumer;
import dev.highwater.driver.Producer;
import dev.highwater.driver.Settings;
import dev.highwater.driver.Settings.Engine;
import dev.highwater.kafka.secured.SecuredCluster;
import dev.highwater.kafka.secured.SecuredCluster.Listener;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Filter;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.serialization.LongSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the wire engine must do beyond the contract, on a real broker and beside Kafka's own clients. */
class WireEngineTest {
    private static Written plain(Engine engine, String... producerProperties) {
        return Written.at(engine, Listener.PLAINTEXT)
                .producer(producerProperties)
                .consumer("fetch.max.wait.ms=20");
    }

    private static Rig limitedTo(int maxMessageBytes, String... producerProperties) {
        Settings settings =
                plain(WIRE, producerProperties).producer("retry.backoff.ms=1").resolve();
        return new Rig(settings, "test-", 1, Map.of("max.message.bytes", String.valueOf(maxMessageBytes)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void eachEngineReadsTheOthersRecordsFromTheSamePartitions(String codec) {
        try (var wire = new Rig(plain(WIRE, "compression.type=" + codec).resolve(), 3);
                var client = new Rig(plain(CLIENT, "compression.type=" + codec).resolve(), 3)) {
            Sender ours = Numbered.send(client.sender(wire.settings), 1000, true);
            Sender theirs = Numbered.send(wire.sender(client.settings), 1000, true);

            Numbered.assertDelivered(ours, client.reader());
            Numbered.assertDelivered(theirs, wire.reader());
            assertThat(Numbered.partitions(ours)).hasSize(1000).isEqualTo(Numbered.partitions(theirs));
        }
    }

    @Test
    void batchesFillAsInKafkasProducer() {
        String[] properties = {"batch.size=4096", "linger.ms=1000"};
        try (var rig = new Rig(plain(WIRE, properties).resolve(), 1)) {
            Sender ours = Numbered.send(rig.sender(), 1000, false);
            Sender theirs = Numbered.send(rig.sender(plain(CLIENT, properties).resolve()), 1000, false);

            assertThat(ours.settle().producer.stats().batches())
                    .isCloseTo(theirs.settle().producer.stats().batches(), within(3L));
        }
    }

    @Test
    void messagesWithNoKeyStayOnAPartitionForABatchOrTwo() {
        try (var rig = new Rig(plain(WIRE, "batch.size=4096").resolve(), 4)) {
            Sender sender = Numbered.send(rig.sender(), 5000, false).settle();

            Map<Long, Integer> partitions = Numbered.partitions(sender);
            long switches = LongStream.range(1, 5000)
                    .filter(ticket -> !partitions.get(ticket).equals(partitions.get(ticket - 1)))
                    .count();
            assertThat(switches).isBetween(40L, sender.producer.stats().batchBytes() / 4096);
            assertThat(Set.copyOf(partitions.values())).hasSize(4);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "buffer.memory=20000",
                "batch.size=0",
                "max.request.size=2000",
                "max.in.flight.requests.per.connection=1"
            })
    void everythingArrivesInOrderThroughSmallFetchesWith(String property) {
        try (var rig = new Rig(
                plain(WIRE, property).consumer("max.partition.fetch.bytes=3000").resolve(), 3)) {
            Sender sender = Numbered.send(rig.sender(), 300, true);

            Numbered.assertDelivered(sender, rig.reader());
            assertThat(sender.failures).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "lz4"})
    void aBatchThatTheTopicFindsTooLargeIsSplit(String codec) {
        try (var rig = limitedTo(1500, "compression.type=" + codec, "batch.size=20000")) {
            Sender sender = Numbered.send(rig.sender(), 300, true);

            Numbered.assertDelivered(sender, rig.reader());
            assertThat(sender.failures).isEmpty();
        }
    }

    @Test
    void batchesInFlightBehindARefusedOneGoOnInANewEpoch() {
        try (var rig = limitedTo(340, "batch.size=0")) {
            Sender sender = Numbered.send(rig.sender(), 100, false);

            Numbered.assertDelivered(sender, rig.reader());
            assertThat(sender.failures)
                    .hasSizeBetween(5, 25)
                    .extracting(Sender.Failure::cause)
                    .containsOnly("RecordTooLargeException");
        }
    }

    @Test
    void batchesThatCannotBeDeliveredExpire() {
        try (var rig = new Rig(
                plain(WIRE, "request.timeout.ms=1000", "delivery.timeout.ms=1100")
                        .resolve(),
                1)) {
            Sender sender = rig.sender();
            rig.cluster.deleteTopics(List.of(rig.topic));
            await().atMost(Rig.PATIENCE).until(() -> !rig.cluster.topicNames().contains(rig.topic));

            sender.send(300, 100).settle();

            assertThat(sender.failures)
                    .hasSize(300)
                    .extracting(Sender.Failure::cause)
                    .containsOnly("TimeoutException");
        }
    }

    @Test
    void aConsumersCommitsAreWhereTheNextOneStarts() {
        try (var rig = new Rig(plain(WIRE).commitInterval(Duration.ZERO).resolve(), 1)) {
            Sender sender = rig.sender().send(10, 100).settle();
            Reader first = rig.reader();
            first.pollUntil(() -> committed(rig) == 10);
            first.leave();
            sender.send(1, 100).settle();

            assertThat(rig.member(0, 1).await(1))
                    .extracting(Reader.Received::offset)
                    .containsExactly(10L);
        }
    }

    private static long committed(Rig rig) {
        var offsets = SecuredCluster.shared()
                .admin()
                .listConsumerGroupOffsets(rig.group)
                .partitionsToOffsetAndMetadata();
        return offsets.toCompletionStage()
                .toCompletableFuture()
                .join()
                .get(new TopicPartition(rig.topic, 0))
                .offset();
    }

    @Test
    void readCommittedLeavesOutAbortedTransactions() {
        try (var rig = new Rig(
                        plain(WIRE).consumer("isolation.level=read_committed").resolve(), 1);
                var producer = new KafkaProducer<>(
                        Map.of(
                                "bootstrap.servers",
                                SecuredCluster.shared().address(Listener.PLAINTEXT),
                                "transactional.id",
                                rig.topic),
                        new LongSerializer(),
                        new LongSerializer())) {
            producer.initTransactions();
            for (long ticket : new long[] {1, 2, 4, 5}) {
                producer.beginTransaction();
                var _ = producer.send(new ProducerRecord<>(rig.topic, ticket));
                producer.flush();
                if (ticket % 2 == 0) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }

            assertThat(rig.reader().await(2))
                    .extracting(Reader.Received::ticket)
                    .containsExactly(1L, 5L);
        }
    }

    @Test
    void aThrottledProducerSendsNothingMore() throws Exception {
        try (var rig = new Rig(plain(WIRE, "linger.ms=0").resolve(), 1)) {
            var client = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, rig.topic));
            var quota = new ClientQuotaAlteration(
                    client, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 100.0)));
            SecuredCluster.shared()
                    .admin()
                    .alterClientQuotas(List.of(quota))
                    .all()
                    .get();
            var sender = new Sender(rig.settings, new Producer.Role(rig.topic, rig.topic));
            sender.producer.prepare(Rig.PATIENCE);
            Rig.until(
                    () -> sender.producer.stats().throttledNanos() > 0,
                    () -> sender.send(1, 10_000).settle());
            long requests = sender.producer.stats().requests();

            sender.send(1, 100);
            long endNanos = System.nanoTime() + 200_000_000;
            Rig.until(() -> System.nanoTime() > endNanos, () -> sender.producer.idle(500_000));
            sender.producer.close();

            assertThat(sender.producer.stats().requests()).isEqualTo(requests);
        }
    }

    @Test
    void messagesPassOverTlsAndSaslWhileLoginsAreRenewed() throws IOException {
        try (var rig = new Rig(loggedInWith(SecuredCluster.PASSWORD).resolve(), 2)) {
            Sender sender = rig.sender();
            Reader reader = rig.reader();
            for (int round = 0; round < 3; round++) {
                Numbered.assertDelivered(Numbered.send(sender, 2000, false), reader);
                reader.pollFor(SecuredCluster.LOGIN_LIFETIME.dividedBy(2));
            }
            assertThat(sender.failures).isEmpty();
        }
    }

    @Test
    void largeRequestsAndResponsesPassInPiecesWhileALoginIsRenewed() throws IOException {
        Settings settings = loggedInWith(SecuredCluster.PASSWORD)
                .common("send.buffer.bytes=16384", "receive.buffer.bytes=16384")
                .resolve();
        try (var rig = new Rig(settings, 2)) {
            Sender sender = rig.sender();
            long endNanos = System.nanoTime() + SecuredCluster.LOGIN_LIFETIME.toNanos();
            Rig.until(
                    () -> System.nanoTime() > endNanos,
                    () -> sender.send(4, 50_000).producer.idle(20_000_000));

            assertThat(sender.settle().failures).isEmpty();
            assertThat(sender.producer.stats().batches()).as("none was retried").isEqualTo(sender.sent());
            assertThat(rig.reader().await(sender.acks.size()))
                    .extracting(Reader.Received::ticket)
                    .containsExactlyInAnyOrderElementsOf(
                            Numbered.partitions(sender).keySet());
        }
    }

    @Test
    void unansweredRequestsDoNotMakeAMetadataUpdateTakeTheClusterForLost() {
        Written written = plain(WIRE, "acks=0", "linger.ms=0", "metadata.max.age.ms=1", "retry.backoff.ms=1");
        List<String> lines = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger("org.apache.kafka.clients.Metadata");
        try (var rig = new Rig(written.common("send.buffer.bytes=16384").resolve(), 1)) {
            Sender sender = rig.sender();
            Filter usual = log.getFilter();
            log.setLevel(Level.INFO);
            log.setFilter(line -> !lines.add(line.getMessage()));
            try {
                for (int round = 0; round < 100; round++) {
                    sender.send(1, 100_000).settle();
                }
            } finally {
                log.setLevel(null);
                log.setFilter(usual);
            }

            assertThat(rig.reader().await(100)).hasSize(100);
            assertThat(lines).noneMatch(line -> line.contains("Rebootstrapping"));
        }
    }

    @Test
    void anIdleConnectionIsClosedAndOpensAgainForTheNextMessage() {
        try (var rig = new Rig(plain(WIRE, "connections.max.idle.ms=300").resolve(), 1)) {
            Sender sender = Numbered.send(rig.sender(), 1, false).settle();
            long firstBytes = sender.producer.stats().wireBytesByBroker().get(1);
            Numbered.send(sender, 1, false).settle();
            long secondBytes = sender.producer.stats().wireBytesByBroker().get(1);
            long endNanos = System.nanoTime() + 600_000_000;
            Rig.until(() -> System.nanoTime() > endNanos, () -> sender.producer.idle(50_000_000));

            Numbered.assertDelivered(Numbered.send(sender, 1, false), rig.reader());
            assertThat(sender.failures).isEmpty();
            assertThat(sender.producer.stats().wireBytesByBroker().get(1) - secondBytes)
                    .as("a new connection starts by asking for versions")
                    .isGreaterThan(secondBytes - firstBytes + 40);
        }
    }

    @Test
    void aWrongPasswordIsNamedToProducersAndConsumers() throws IOException {
        Settings settings = loggedInWith("wrong").resolve();
        Producer producer = new Sender(settings, new Producer.Role("id", "topic")).producer;
        Reader reader = new Reader(settings, new Consumer.Role("id", "topic", "group", 0, 1));

        assertThatThrownBy(() -> producer.prepare(Rig.PATIENCE)).hasMessageContaining("the login was refused");
        assertThatThrownBy(() -> reader.await(1)).hasMessageContaining("the login was refused");
        producer.close();
        reader.leave();
    }

    private static Written loggedInWith(String password) throws IOException {
        return Written.at(WIRE, Listener.TLSLOGIN)
                .common(
                        "ssl.ca.pem=" + SecuredCluster.shared().authority().certificatePem(),
                        "sasl.mechanism=PLAIN",
                        "sasl.username=" + SecuredCluster.USER,
                        "sasl.password=" + password);
    }
}
