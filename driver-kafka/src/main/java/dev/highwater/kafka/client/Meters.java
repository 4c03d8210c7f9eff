package dev.highwater.kafka.client;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MeasurableStat;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.metrics.MetricsReporter;

/**
 * Totals from one client's own sensors, read without a walk over its metrics. Any thread may read.
 *
 * <p>The client publishes compression and throttling only as averages over a sliding window, from which no total can
 * be had. So this reaches its registry by reflection and listens to the sensors themselves.
 */
final class Meters {
    /** Kafka numbers the connections to bootstrap servers and coordinators outside this range. */
    private static final String BROKER_CONNECTION = "node-\\d{1,9}";

    private final Metrics registry;
    private final String group;
    private final Map<Integer, KafkaMetric> bytesByBroker = new ConcurrentHashMap<>();
    private long throttledMillis;
    private long throttledUntilMillis;
    private volatile long networkThread;

    /** Hears each value that a sensor records, on the thread that records it. */
    interface Listener {
        void heard(double value, long wallMillis);
    }

    private Meters(Metrics registry, String group, String throttleSensor) {
        this.registry = registry;
        this.group = group;
        listen(throttleSensor, this::responded);
    }

    static Meters of(KafkaProducer<?, ?> producer) {
        try {
            Field registry = KafkaProducer.class.getDeclaredField("metrics");
            registry.setAccessible(true);
            Meters meters = new Meters((Metrics) registry.get(producer), "producer-metrics", "produce-throttle-time");
            meters.registry.addReporter(meters.new BrokerFinder());
            return meters;
        } catch (ReflectiveOperationException e) {
            throw otherVersion(e);
        }
    }

    static Meters of(KafkaConsumer<?, ?> consumer) {
        try {
            Method registry = KafkaConsumer.class.getDeclaredMethod("metricsRegistry");
            registry.setAccessible(true);
            return new Meters((Metrics) registry.invoke(consumer), "consumer-metrics", "fetch-throttle-time");
        } catch (ReflectiveOperationException e) {
            throw otherVersion(e);
        }
    }

    private static LinkageError otherVersion(ReflectiveOperationException e) {
        return new LinkageError("Another version of kafka-clients is on CLASSPATH. Take it off.", e);
    }

    void listen(String sensor, Listener listener) {
        Objects.requireNonNull(registry.getSensor(sensor), sensor)
                .add(registry.metricName(sensor, "highwater"), new MeasurableStat() {
                    @Override
                    public void record(MetricConfig config, double value, long wallMillis) {
                        listener.heard(value, wallMillis);
                    }

                    @Override
                    public double measure(MetricConfig config, long wallMillis) {
                        return Double.NaN;
                    }
                });
    }

    /** Found once, since a closed client drops its metrics while its totals are still asked for. */
    KafkaMetric metric(String name) {
        return Objects.requireNonNull(registry.metric(registry.metricName(name, group)), name);
    }

    static long value(KafkaMetric metric) {
        return ((Number) metric.metricValue()).longValue();
    }

    /** What a producer has written. */
    Map<Integer, Long> bytesByBroker() {
        Map<Integer, Long> bytes = new HashMap<>();
        bytesByBroker.forEach((broker, metric) -> bytes.put(broker, value(metric)));
        return bytes;
    }

    /** The time so far during which some broker wanted the client to hold back. */
    synchronized long throttledNanos() {
        long aheadMillis = Math.max(0, throttledUntilMillis - System.currentTimeMillis());
        return Math.max(0, throttledMillis - aheadMillis) * 1_000_000;
    }

    /** The thread that handled the last response, or 0. */
    long networkThread() {
        return networkThread;
    }

    /** Responses to requests in flight together name the same pause, so overlaps count once. */
    private synchronized void responded(double throttleMillis, long wallMillis) {
        networkThread = Thread.currentThread().threadId();
        long until = wallMillis + (long) throttleMillis;
        if (throttleMillis > 0 && until > throttledUntilMillis) {
            throttledMillis += until - Math.max(wallMillis, throttledUntilMillis);
            throttledUntilMillis = until;
        }
    }

    /** Picks up each broker's byte count when the client first connects to it. */
    private final class BrokerFinder implements MetricsReporter {
        @Override
        public void init(List<KafkaMetric> metrics) {
            metrics.forEach(this::metricChange);
        }

        @Override
        public void metricChange(KafkaMetric metric) {
            MetricName name = metric.metricName();
            String connection = name.tags().getOrDefault("node-id", "");
            if (name.name().equals("outgoing-byte-total") && connection.matches(BROKER_CONNECTION)) {
                bytesByBroker.put(Integer.valueOf(connection.substring("node-".length())), metric);
            }
        }

        @Override
        public void metricRemoval(KafkaMetric metric) {}

        @Override
        public void configure(Map<String, ?> configs) {}

        @Override
        public void close() {}
    }
}
