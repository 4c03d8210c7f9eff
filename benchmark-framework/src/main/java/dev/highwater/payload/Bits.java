package dev.highwater.payload;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian words in byte arrays, and a way to make a counter look random. */
final class Bits {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** 2^64 over the golden ratio. It is odd, so multiplying by it loses nothing. */
    static final long SPREAD = 0x9e3779b97f4a7c15L;

    /** The multiplier that undoes {@link #SPREAD}. */
    static final long GATHER = 0xf1de83e19937733dL;

    private Bits() {}

    static void putInt(byte[] bytes, int at, int value) {
        INT.set(bytes, at, value);
    }

    static long getLong(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at);
    }

    static void putLong(byte[] bytes, int at, long value) {
        LONG.set(bytes, at, value);
    }

    /** One to one, and neighbouring values give unrelated results. */
    static long mix(long value) {
        long mixed = (value ^ (value >>> 32)) * SPREAD;
        mixed = (mixed ^ (mixed >>> 29)) * GATHER;
        return mixed ^ (mixed >>> 32);
    }
}
