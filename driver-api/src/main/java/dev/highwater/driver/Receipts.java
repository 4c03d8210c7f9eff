package dev.highwater.driver;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where one consumer's records go, in bursts between {@link #open} and {@link #close} on the polling thread. A burst
 * shares one clock reading, so it must not span a wait.
 */
public interface Receipts {
    /** The record header that carries the stamp where the payload cannot. */
    String HEADER = "hw";

    void open();

    /** The records that follow are from this partition. */
    void partition(int partition);

    /** Both buffers run from position to limit, are big-endian, are not kept, and are left as they were. */
    void received(long offset, @Nullable ByteBuffer value, @Nullable ByteBuffer header);

    void close();
}
