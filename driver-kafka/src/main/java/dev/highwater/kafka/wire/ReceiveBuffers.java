package dev.highwater.kafka.wire;

import java.nio.ByteBuffer;
import org.apache.kafka.common.memory.MemoryPool;

/** Reuses the buffers that responses are read into. It holds as many as there have been responses at once. */
final class ReceiveBuffers implements MemoryPool {
    private final Buffers buffers = new Buffers(0);

    @Override
    public ByteBuffer tryAllocate(int sizeBytes) {
        if (sizeBytes > Buffers.MAX_BYTES) {
            return ByteBuffer.allocate(sizeBytes);
        }
        return buffers.take(sizeBytes).limit(sizeBytes);
    }

    /** One on the heap is not the pool's: a login that is being renewed reads responses into its own. */
    @Override
    public void release(ByteBuffer buffer) {
        if (buffer.isDirect()) {
            buffers.release(buffer);
        }
    }

    @Override
    public long size() {
        return Long.MAX_VALUE;
    }

    @Override
    public long availableMemory() {
        return Long.MAX_VALUE;
    }

    @Override
    public boolean isOutOfMemory() {
        return false;
    }
}
