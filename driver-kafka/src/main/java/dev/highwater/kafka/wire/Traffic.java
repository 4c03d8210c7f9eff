package dev.highwater.kafka.wire;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Bytes written, by connection. Thread-safe. */
final class Traffic {
    private final Map<String, AtomicLong> bytes = new ConcurrentHashMap<>();

    /** The total to add to, which outlasts a connection with this id. */
    AtomicLong of(String connection) {
        return bytes.computeIfAbsent(connection, _ -> new AtomicLong());
    }

    /** Bootstrap connections, whose ids are negative, belong to no broker and are left out. */
    Map<Integer, Long> byBroker() {
        Map<Integer, Long> totals = new HashMap<>();
        bytes.forEach((connection, count) -> totals.merge(Integer.parseInt(connection), count.get(), Long::sum));
        totals.keySet().removeIf(broker -> broker < 0);
        return totals;
    }
}
