package dev.highwater.integrity;

import static dev.highwater.integrity.LongSetTest.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** One producer and one group. */
class LedgerTest {
    private final Ledger ledger = new Ledger(1, 1, 1);
    private final Order order = new Order();

    @Test
    void aMessageReadBeforeItsAcknowledgementIsNeverMissing() {
        read(log -> log.received(0, 0, 0));
        assertThat(ledger.missing(0)).isZero();

        acknowledge(3);
        assertThat(ledger.missing(0)).isEqualTo(2);
    }

    @Test
    void aPartitionThatGaveNothingStaysAtItsStart() {
        read(log -> log.foreign(41));

        assertThat(ledger.positions(0, List.of(40L, 7L))).containsExactly(42L, 7L);
    }

    @Test
    void recordsDeletedAfterTheyWereReadAreNotRemoved() {
        acknowledge(100);
        read(log -> LongStream.range(0, 60).forEach(i -> log.received(i, 0, i)));

        assertThat(account(60, 100, false)).isEqualTo(new Ledger.Account(new Integrity(0, 40, 0, 0, 0, 0), 0, 0, 0));
        assertThat(account(75, 100, false)).isEqualTo(new Ledger.Account(new Integrity(15, 25, 0, 0, 0, 0), 15, 0, 0));
    }

    @Test
    void truncationLosesWhatWasNotReadAndItsReusedOffsetsAreNoRereads() {
        acknowledge(5);
        read(log -> {
            log.received(0, 0, 0);
            log.received(1, 0, 1);
            log.received(1, 0, 3);
            log.received(2, 0, 4);
        });

        assertThat(account(0, 3, false).integrity()).isEqualTo(new Integrity(1, 0, 0, 0, 0, 0));
    }

    @Test
    void aRecordThatComesWholeTheSecondTimeHidesNoLoss() {
        acknowledge(2);
        read(log -> log.corrupted(0));
        read(log -> log.received(0, 0, 0));

        assertThat(account(0, 1, false).integrity()).isEqualTo(new Integrity(1, 0, 0, 1, 0, 1));
    }

    @Test
    void aMessageThatIsLateAndThenRepeatedIsOneOfEach() {
        acknowledge(2);
        read(log -> log.received(0, 0, 1));
        read(log -> log.received(1, 0, 0));
        read(log -> log.received(2, 0, 0));

        assertThat(account(0, 3, false).integrity()).isEqualTo(new Integrity(0, 0, 1, 0, 1, 0));
    }

    @Test
    void aTransactionAheadOfTheGroupIsUnread() {
        acknowledge(100);
        readTransactionsOfOne(40);

        assertThat(account(80, 200, true)).isEqualTo(new Ledger.Account(new Integrity(0, 60, 0, 0, 0, 0), 0, 0, 0));
    }

    @Test
    void deletedMarkersDoNotExplainALoss() {
        acknowledge(41);
        readTransactionsOfOne(40);

        assertThat(account(80, 80, true)).isEqualTo(new Ledger.Account(new Integrity(1, 0, 0, 0, 0, 0), 0, 0, 0));
    }

    @Test
    void markersAheadOfTheGroupDoNotHideWhatRetentionTook() {
        acknowledge(100);
        readTransactionsOfOne(40);

        assertThat(account(100, 200, true)).isEqualTo(new Ledger.Account(new Integrity(10, 50, 0, 0, 0, 0), 10, 0, 0));
    }

    @Test
    void countsAHundredBillionMessages() {
        long messages = 100_000_000_000L;
        long step = messages / 1000;
        for (long at = 0; at < messages; at += step) {
            Map<Integer, LongSet> sent = Map.of(0, range(at, at + step));
            Map<Integer, LongSet> read = Map.of(0, range(at == 50 * step ? at + 3 : at, at + step));
            long deliveries = read.get(0).size();
            ledger.add(new Trail(
                    sent, Map.of(), Map.of(0, new Trail.Reads(deliveries, read, read, Map.of(), Map.of(), Map.of()))));
        }

        assertThat(account(0, messages, false)).isEqualTo(new Ledger.Account(new Integrity(3, 0, 0, 0, 0, 0), 0, 3, 0));
    }

    @Test
    void aMillionMessagesInOrderTravelInUnderAKilobyte() {
        ReadLog log = new ReadLog(order);
        log.partition(0);
        LongStream.range(0, 1_000_000).forEach(i -> log.received(i, 0, i));
        Trail.Builder trail = new Trail.Builder();
        trail.read(0, log);

        assertThat(Json.MAPPER.writeValueAsString(trail.build())).hasSizeLessThan(1000);
        assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(Clean.TRAIL), Trail.class))
                .isEqualTo(Clean.TRAIL);
    }

    private void acknowledge(long messages) {
        ledger.add(new Trail(Map.of(0, range(0, messages)), Map.of(), Map.of()));
    }

    private void readTransactionsOfOne(long messages) {
        read(log -> LongStream.range(0, messages).forEach(i -> log.received(2 * i, 0, i)));
    }

    private void read(Consumer<ReadLog> deliveries) {
        ReadLog log = new ReadLog(order);
        log.partition(0);
        deliveries.accept(log);
        Trail.Builder trail = new Trail.Builder();
        trail.read(0, log);
        ledger.add(trail.build());
    }

    private Ledger.Account account(long logStart, long logEnd, boolean transactional) {
        return ledger.account(0, List.of(0L), List.of(logStart), List.of(logEnd), transactional);
    }
}
