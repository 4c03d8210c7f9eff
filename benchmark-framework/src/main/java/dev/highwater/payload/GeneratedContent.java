package dev.highwater.payload;

import dev.highwater.spec.Payload;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import org.apache.commons.rng.sampling.distribution.AliasMethodDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.SharedStateDiscreteSampler;

/**
 * Random bytes, then zeros. The random part is one block of noise, XOR-ed throughout with one long. No codec finds
 * a match between payloads whose longs differ, so a fresh long gives a payload that never repeats, and a pool is a
 * set of longs that takes no memory.
 */
final class GeneratedContent implements Content {
    private final Payload.Generated payload;
    private final byte[] noise;
    private final long poolSalt;

    GeneratedContent(Payload.Generated payload, SplittableRandom random) {
        this.payload = payload;
        this.poolSalt = random.nextLong();
        this.noise = new byte[payload.maxBytes()];
        random.nextBytes(noise);
    }

    @Override
    public int maxBytes() {
        return noise.length;
    }

    @Override
    public Feed feed(int producer, int totalProducers, SplittableRandom random) {
        IntSupplier sizes = sizes(random);
        int poolSize = payload.poolSize();
        double randomRatio = payload.randomRatio();
        return value -> {
            int size = sizes.getAsInt();
            int randomBytes = (int) (size * randomRatio);
            long mask = poolSize == 0 ? random.nextLong() : Bits.mix(poolSalt + random.nextInt(poolSize));
            writeNoise(value, randomBytes, mask);
            if (randomBytes < size) {
                Arrays.fill(value, randomBytes, size, (byte) 0);
            }
            return size;
        };
    }

    private IntSupplier sizes(SplittableRandom random) {
        List<Payload.Size> sizes = payload.sizes();
        if (sizes.stream().allMatch(size -> size.min() == noise.length)) {
            return () -> noise.length;
        }
        SharedStateDiscreteSampler ranges = AliasMethodDiscreteSampler.of(
                random::nextLong,
                sizes.stream().mapToDouble(Payload.Size::weight).toArray());
        return () -> {
            Payload.Size range = sizes.get(ranges.sample());
            return range.min() + random.nextInt(range.max() - range.min() + 1);
        };
    }

    private void writeNoise(byte[] value, int length, long mask) {
        if (length < Long.BYTES) {
            for (int i = 0; i < length; i++) {
                value[i] = (byte) (noise[i] ^ (mask >>> (i * Byte.SIZE)));
            }
            return;
        }
        // The last word overlaps the one before, so its mask is turned to agree.
        int last = length - Long.BYTES;
        Bits.putLong(value, last, Bits.getLong(noise, last) ^ Long.rotateRight(mask, last * Byte.SIZE));
        for (int i = 0; i < last; i += Long.BYTES) {
            Bits.putLong(value, i, Bits.getLong(noise, i) ^ mask);
        }
    }
}
