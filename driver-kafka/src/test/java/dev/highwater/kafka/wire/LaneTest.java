package dev.highwater.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.driver.Message;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LaneTest {
    private static final int BROKER = 1;

    private final ProducerId identity = new ProducerId(true);
    private final Lane lane = new Lane(0, identity);
    private final Batch.Supplies supplies = BatchTest.supplies();

    /** Four batches of two messages. The first has been written, and the next two are in flight. */
    private final List<Batch> batches = new ArrayList<>();

    @BeforeEach
    void fill() {
        identity.grant(7, (short) 0);
        for (int index = 0; index < 4; index++) {
            Batch batch = new Batch(lane, supplies, 1000, 1000, 2, index, 0);
            batch.append(new Message(), 0);
            batch.append(new Message(), 0);
            lane.add(batch);
            lane.seal();
            batches.add(batch);
        }
        assertThat(dispatch()).isEqualTo("batch 0 as 7/0/0");
        assertThat(dispatch())
                .as("a broker with no state would take any sequence")
                .isEqualTo("nothing");
        written(0);
        assertThat(List.of(dispatch(), dispatch())).containsExactly("batch 1 as 7/0/2", "batch 2 as 7/0/4");
    }

    @Test
    void aNewLeaderGetsNothingUntilTheOldOneHasAnswered() {
        assertThat(lane.next(BROKER + 1)).isNull();
    }

    @Test
    void retriesGoOneAtATimeWithTheirOwnSequences() {
        lane.landed(batches.get(1), false);
        assertThat(dispatch()).isEqualTo("nothing");
        outOfSequence(2);

        assertThat(List.of(dispatch(), dispatch())).containsExactly("batch 1 as 7/0/2", "nothing");
        written(1);
        assertThat(List.of(dispatch(), dispatch())).containsExactly("batch 2 as 7/0/4", "batch 3 as 7/0/6");
    }

    @Test
    void aRetryTravelsAloneEvenIfALaterBatchWasWritten() {
        lane.landed(batches.get(1), false);
        written(2);

        assertThat(List.of(dispatch(), dispatch())).containsExactly("batch 1 as 7/0/2", "nothing");
    }

    @Test
    void aBatchBehindALostOneKeepsItsSequenceUntilTheBrokerRefusesIt() {
        lane.landed(batches.get(1), false);
        lane.landed(batches.get(2), false);
        lane.remove(batches.get(1));

        assertThat(dispatch()).as("it may be in the log already").isEqualTo("batch 2 as 7/0/4");
        outOfSequence(2);
        assertThat(dispatch()).isEqualTo("batch 2 as 7/1/0");
    }

    @Test
    void theLastEpochIsFollowedByANewId() {
        outOfSequence(1);
        outOfSequence(2);
        while (identity.id() == 7) {
            assertThat(dispatch()).startsWith("batch 1 as 7/").doesNotContain("-");
            outOfSequence(1);
        }
        identity.grant(8, (short) 0);

        assertThat(dispatch()).isEqualTo("batch 1 as 8/0/0");
    }

    private String dispatch() {
        Batch next = lane.next(BROKER);
        if (next == null) {
            return "nothing";
        }
        RecordBatch sent = lane.dispatch(next, BROKER).firstBatch();
        return "batch %d as %d/%d/%d"
                .formatted(batches.indexOf(next), sent.producerId(), sent.producerEpoch(), sent.baseSequence());
    }

    private void written(int index) {
        lane.landed(batches.get(index), true);
        lane.remove(batches.get(index));
    }

    private void outOfSequence(int index) {
        lane.landed(batches.get(index), false);
        lane.outOfSequence(batches.get(index));
    }
}
