package dev.highwater.kafka.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchTest {
    @ParameterizedTest
    @ValueSource(longs = {0, 300_000, 3_000_000})
    void itTellsASilentChannelFromOneWithBytesInAWaitOf(long nanos) throws IOException {
        Pipe pipe = Pipe.open();
        try (Selector selector = Selector.open();
                var source = pipe.source();
                var sink = pipe.sink()) {
            List<SelectionKey> keys = List.of(source.configureBlocking(false).register(selector, SelectionKey.OP_READ));
            List<Boolean> readable = new ArrayList<>();
            Watch watch = new Watch(selector, (_, canRead) -> readable.add(canRead));

            assertThat(watch.await(keys, false, nanos)).isFalse();
            sink.write(ByteBuffer.allocate(1));
            assertThat(watch.await(keys, false, nanos)).isTrue();
            assertThat(watch.await(keys, true, nanos)).isTrue();
            assertThat(keys.getFirst().isReadable()).isTrue();
            assertThat(readable).containsExactly(true, true);
        }
    }
}
