package dev.highwater.integrity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writes logs with known faults, reads them through rebalances on several workers, and checks every count. */
class InjectedFaultsTest {
    private static final int TOPICS = 2;
    private static final int PRODUCERS = 9;
    private static final int SUBSCRIPTIONS = 2;
    private static final int PARTITIONS = 5;
    private static final int MEMBERS = 4;
    private static final int WORKERS = 3;

    /** Sequences and offsets both pass 2^32. */
    private static final long FIRST = (1L << 32) - 50;

    private enum Ending {
        ALL_READ,
        LEFT_BEHIND,
        TRANSACTIONS_ALL_READ
    }

    private enum Kind {
        INTACT,
        CORRUPT,
        FOREIGN
    }

    private record Entry(long offset, Kind kind, int producer, long sequence) {}

    @Test
    void everyFaultIsCountedExactly() {
        check(Ending.ALL_READ);
    }

    @Test
    void lostIsToldFromUnreadWhereTheGroupIsBehind() {
        check(Ending.LEFT_BEHIND);
    }

    @Test
    void transactionMarkersAreNeitherLostNorUnread() {
        check(Ending.TRANSACTIONS_ALL_READ);
    }

    private static void check(Ending ending) {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            List<Trail> trails = new ArrayList<>();
            List<Ledger.Account> expected = new ArrayList<>();
            List<Topic> topics = new ArrayList<>();
            for (int index = 0; index < TOPICS; index++) {
                Topic topic = new Topic(index, ending, random, trails);
                topics.add(topic);
                for (int group = index * SUBSCRIPTIONS; group < (index + 1) * SUBSCRIPTIONS; group++) {
                    expected.add(topic.expected(topic.read(group)));
                }
            }
            Collections.shuffle(trails, random);
            Ledger ledger = new Ledger(TOPICS, PRODUCERS, SUBSCRIPTIONS);
            trails.forEach(trail -> ledger.add(random.nextInt(4) == 0 ? throughJson(trail) : trail));

            List<Long> from = Collections.nCopies(PARTITIONS, FIRST);
            for (int group = 0; group < expected.size(); group++) {
                Topic topic = topics.get(group / SUBSCRIPTIONS);
                List<Long> logEnd = Arrays.stream(topic.ends).boxed().toList();
                Integrity integrity = expected.get(group).integrity();
                assertThat(ledger.account(group, from, topic.logStart, logEnd, ending == Ending.TRANSACTIONS_ALL_READ))
                        .as("seed %d, group %d", seed, group)
                        .isEqualTo(expected.get(group));
                assertThat(ledger.missing(group)).isEqualTo(integrity.lost() + integrity.unread());
            }
        }
    }

    private static Trail throughJson(Trail trail) {
        return Json.MAPPER.readValue(Json.MAPPER.writeValueAsBytes(trail), Trail.class);
    }

    private static final class Topic {
        private final int firstProducer;
        private final Random random;
        private final List<Trail> trails;
        private final long[] sequences = new long[PRODUCERS];
        private final long[] ends = new long[PARTITIONS];
        private final List<Long> logStart = new ArrayList<>();

        /** By partition: stretches of records that no rebalance divides. */
        private final List<List<List<Entry>>> log = Stream.<List<List<Entry>>>generate(ArrayList::new)
                .limit(PARTITIONS)
                .toList();

        private Table<SequenceSet> acknowledged = new Table<>(SequenceSet::new);
        private Table<SequenceSet> failed = new Table<>(SequenceSet::new);
        private long readable;
        private long removed;
        private long skipped;
        private long unread;
        private long duplicated;
        private long reordered;
        private long corrupted;
        private long failedButWritten;

        Topic(int index, Ending ending, Random random, List<Trail> trails) {
            this.firstProducer = index * PRODUCERS;
            this.random = random;
            this.trails = trails;
            Arrays.fill(sequences, FIRST);
            Arrays.fill(ends, FIRST);
            boolean transactional = ending == Ending.TRANSACTIONS_ALL_READ;
            for (int partition = 0; partition < PARTITIONS; partition++) {
                removed += writeUnseen(partition, transactional ? 0 : random.nextInt(40));
                logStart.add(ends[partition]);
            }
            for (int step = 0; step < 1500; step++) {
                int partition = random.nextInt(PARTITIONS);
                writeStretch(partition);
                ends[partition] += transactional ? random.nextInt(PRODUCERS + 1) : 0;
                if (random.nextInt(200) == 0) {
                    cutSample();
                }
            }
            for (int partition = 0; partition < PARTITIONS; partition++) {
                unread += writeUnseen(partition, ending == Ending.LEFT_BEHIND ? random.nextInt(3) * 20 : 0);
            }
            cutSample();
        }

        Ledger.Account expected(long reread) {
            return new Ledger.Account(
                    new Integrity(removed + skipped, unread, duplicated, reread, reordered, corrupted),
                    removed,
                    skipped,
                    failedButWritten);
        }

        private int writeUnseen(int partition, int messages) {
            for (int i = 0; i < messages; i++) {
                send(anyProducer(), acknowledged);
            }
            ends[partition] += messages;
            return messages;
        }

        private void writeStretch(int partition) {
            log.get(partition).add(new ArrayList<>());
            int producer = anyProducer();
            switch (random.nextInt(40)) {
                case 0 -> skipped += writeUnseen(partition, 1);
                case 1 -> {
                    long sequence = send(producer, acknowledged);
                    append(partition, Kind.INTACT, producer, sequence);
                    append(partition, Kind.INTACT, producer, send(producer, acknowledged));
                    append(partition, Kind.INTACT, producer, sequence);
                    duplicated++;
                }
                case 2 -> {
                    long overtaken = send(producer, acknowledged);
                    append(partition, Kind.INTACT, producer, send(producer, acknowledged));
                    append(partition, Kind.INTACT, producer, overtaken);
                    reordered++;
                }
                case 3 -> {
                    append(partition, Kind.CORRUPT, producer, send(producer, acknowledged));
                    corrupted++;
                }
                case 4 -> append(partition, Kind.FOREIGN, 0, 0);
                case 5 -> send(producer, failed);
                case 6 -> {
                    append(partition, Kind.INTACT, producer, send(producer, failed));
                    failedButWritten++;
                }
                case 7 ->
                    IntStream.range(0, 40)
                            .forEach(_ -> append(partition, Kind.INTACT, producer, send(producer, acknowledged)));
                default -> {}
            }
            append(partition, Kind.INTACT, producer, send(producer, acknowledged));
        }

        private int anyProducer() {
            return firstProducer + random.nextInt(PRODUCERS);
        }

        private long send(int producer, Table<SequenceSet> outcome) {
            long sequence = sequences[producer - firstProducer]++;
            outcome.get(producer).add(sequence);
            return sequence;
        }

        private void append(int partition, Kind kind, int producer, long sequence) {
            log.get(partition).getLast().add(new Entry(ends[partition]++, kind, producer, sequence));
            readable++;
        }

        private void cutSample() {
            Trail.Builder trail = new Trail.Builder();
            acknowledged.forEach((set, producer) -> trail.acknowledged(producer, set));
            failed.forEach((set, producer) -> trail.failed(producer, set));
            trails.add(trail.build());
            acknowledged = new Table<>(SequenceSet::new);
            failed = new Table<>(SequenceSet::new);
        }

        /** Returns how many records were delivered again. */
        long read(int group) {
            Table<Order> orders = new Table<>(Order::new);
            int[] owners = random.ints(PARTITIONS, 0, MEMBERS).toArray();
            int[] positions = new int[PARTITIONS];
            long deliveries = 0;
            while (IntStream.range(0, PARTITIONS)
                    .anyMatch(p -> positions[p] < log.get(p).size())) {
                List<ReadLog> notes = IntStream.range(0, MEMBERS)
                        .mapToObj(member -> new ReadLog(orders.get(member)))
                        .toList();
                for (int poll = 0; poll < 20; poll++) {
                    int partition = random.nextInt(PARTITIONS);
                    if (random.nextInt(8) == 0) {
                        owners[partition] = random.nextInt(MEMBERS);
                        positions[partition] = Math.max(0, positions[partition] - random.nextInt(30));
                    }
                    int to = Math.min(log.get(partition).size(), positions[partition] + random.nextInt(30));
                    ReadLog member = notes.get(owners[partition]);
                    member.partition(partition);
                    for (; positions[partition] < to; positions[partition]++) {
                        List<Entry> stretch = log.get(partition).get(positions[partition]);
                        stretch.forEach(entry -> deliver(entry, member));
                        deliveries += stretch.size();
                    }
                }
                Table<Trail.Builder> workers = new Table<>(Trail.Builder::new);
                IntStream.range(0, MEMBERS)
                        .forEach(member -> workers.get(member % WORKERS).read(group, notes.get(member)));
                workers.forEach((worker, _) -> trails.add(worker.build()));
            }
            return deliveries - readable;
        }

        private static void deliver(Entry entry, ReadLog member) {
            switch (entry.kind) {
                case INTACT -> member.received(entry.offset, entry.producer, entry.sequence);
                case CORRUPT -> member.corrupted(entry.offset);
                case FOREIGN -> member.foreign(entry.offset);
            }
        }
    }
}
