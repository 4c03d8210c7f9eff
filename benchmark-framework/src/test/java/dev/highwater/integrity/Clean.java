package dev.highwater.integrity;

import java.util.Map;

/** What a sample with no messages, and a run with no faults, look like. */
public final class Clean {
    public static final Trail TRAIL = new Trail(Map.of(), Map.of(), Map.of());
    public static final Integrity INTEGRITY = new Integrity(0, 0, 0, 0, 0, 0);

    private Clean() {}
}
