package dev.highwater.kafka.wire;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Waits on sockets, even for a fraction of a millisecond, which a selector cannot do. A plain sleep would leave an
 * acknowledgement unread until the next tick, and that time would be charged to the broker.
 *
 * <p>Short waits call {@code ppoll}, which takes 64-bit Linux and {@code --add-exports
 * java.base/sun.nio.ch=ALL-UNNAMED}. Elsewhere they sleep in slices, at the price of more wake-ups.
 */
final class Watch {
    private static final long MILLI = 1_000_000;

    /** From here up, a wait loses little by being cut to whole milliseconds. */
    private static final long LONG_WAIT_NANOS = 2 * MILLI;

    private static final long SLICE_NANOS = 50_000;

    /** A selector queues every change to its keys, closed ones too, until it is next asked. */
    private static final int MOST_WAITS_PAST_SELECTOR = 128;

    private static final int TIMESPEC_BYTES = 16;
    private static final int POLLFD_BYTES = 8;
    private static final int EVENTS = 4;
    private static final int REVENTS = 6;
    private static final int POLLIN = 1;
    private static final int POLLOUT = 4;

    interface Listener {
        /** One that is not readable has room to write. */
        void ready(SelectionKey key, boolean readable);
    }

    private record Calls(MethodHandle descriptor, MethodHandle ppoll) {}

    private static final @Nullable Calls CALLS = link();

    private final Selector selector;
    private final Listener listener;
    private final Consumer<SelectionKey> selected;

    /** A {@code timespec}, then a {@code pollfd} for each socket. */
    private ByteBuffer arguments = ByteBuffer.allocate(0);

    private long address;
    private int waitsPastSelector;

    Watch(Selector selector, Listener listener) {
        this.selector = selector;
        this.listener = listener;
        selected = key -> listener.ready(key, key.isReadable());
        if (CALLS != null) {
            // The first call is slow, and must not delay a message.
            ppoll(CALLS, List.of(), 0);
        }
    }

    /**
     * Tells the listener of the sockets that are ready, and returns whether there were any. It may return early.
     *
     * @param urgent the selector's keys that even a short wait must heed, which stay as they are during the call
     * @param marked whether the keys must show what they are ready for, which only the selector can bring about
     */
    boolean await(List<SelectionKey> urgent, boolean marked, long nanos) throws IOException {
        boolean isLong = nanos >= LONG_WAIT_NANOS;
        if (isLong || ++waitsPastSelector > MOST_WAITS_PAST_SELECTOR) {
            waitsPastSelector = 0;
            return (isLong ? selector.select(selected, nanos / MILLI) : selector.selectNow(selected)) > 0;
        }
        if (CALLS == null) {
            LockSupport.parkNanos(urgent.isEmpty() ? nanos : Math.min(nanos, SLICE_NANOS));
            return selector.selectNow(selected) > 0;
        }
        if (ppoll(CALLS, urgent, Math.max(nanos, 0)) <= 0) {
            return false;
        }
        if (marked) {
            return selector.selectNow(selected) > 0;
        }
        for (int index = 0; index < urgent.size(); index++) {
            int events = arguments.getShort(TIMESPEC_BYTES + POLLFD_BYTES * index + REVENTS);
            if (events != 0) {
                listener.ready(urgent.get(index), events != POLLOUT);
            }
        }
        return true;
    }

    private int ppoll(Calls calls, List<SelectionKey> keys, long nanos) {
        int bytes = TIMESPEC_BYTES + POLLFD_BYTES * keys.size();
        if (arguments.capacity() < bytes) {
            arguments = ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
            address = MemorySegment.ofBuffer(arguments).address();
        }
        arguments.putLong(Long.BYTES, nanos);
        try {
            for (int index = 0; index < keys.size(); index++) {
                SelectionKey key = keys.get(index);
                int wanted = key.interestOps();
                int events = ((wanted & SelectionKey.OP_READ) == 0 ? 0 : POLLIN)
                        | ((wanted & ~SelectionKey.OP_READ) == 0 ? 0 : POLLOUT);
                int at = TIMESPEC_BYTES + POLLFD_BYTES * index;
                arguments.putInt(at, (int) calls.descriptor().invokeExact(key.channel()));
                arguments.putShort(at + EVENTS, (short) events);
            }
            return (int) calls.ppoll().invokeExact(address + TIMESPEC_BYTES, (long) keys.size(), address, 0L);
        } catch (Throwable e) {
            throw new IllegalStateException("ppoll could not be called", e);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @SuppressWarnings("restricted")
    private static @Nullable Calls link() {
        Linker linker = Linker.nativeLinker();
        Optional<MemorySegment> ppoll = linker.defaultLookup().find("ppoll");
        if (ppoll.isEmpty() || ValueLayout.ADDRESS.byteSize() != Long.BYTES) {
            return null;
        }
        try {
            MethodHandle descriptor = MethodHandles.lookup()
                    .findVirtual(Class.forName("sun.nio.ch.SelChImpl"), "getFDVal", MethodType.methodType(int.class))
                    .asType(MethodType.methodType(int.class, SelectableChannel.class));
            ValueLayout word = ValueLayout.JAVA_LONG;
            FunctionDescriptor signature = FunctionDescriptor.of(ValueLayout.JAVA_INT, word, word, word, word);
            return new Calls(descriptor, linker.downcallHandle(ppoll.get(), signature));
        } catch (ReflectiveOperationException _) {
            return null;
        }
    }
}
