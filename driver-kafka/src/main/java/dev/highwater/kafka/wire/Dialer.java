package dev.highwater.kafka.wire;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnresolvedAddressException;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.memory.MemoryPool;
import org.apache.kafka.common.network.ChannelBuilder;
import org.apache.kafka.common.network.ChannelMetadataRegistry;
import org.apache.kafka.common.network.CipherInformation;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.KafkaChannel;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.Selectable;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;
import org.jspecify.annotations.Nullable;

/** Starts connections, with the socket options, TLS and login that Kafka's clients would use. */
final class Dialer implements AutoCloseable {
    private final ChannelBuilder channels;
    private final MemoryPool buffers;

    Dialer(AbstractConfig config, MemoryPool buffers, LogContext log) {
        this.buffers = buffers;
        channels = ClientUtils.createChannelBuilder(config, Time.SYSTEM, log);
    }

    /** Does not wait for the connection. */
    KafkaChannel dial(String id, InetSocketAddress address, int sendBytes, int receiveBytes, Selector selector)
            throws IOException {
        SocketChannel socket = SocketChannel.open();
        try {
            socket.configureBlocking(false);
            socket.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
            if (sendBytes != Selectable.USE_DEFAULT_BUFFER_SIZE) {
                socket.setOption(StandardSocketOptions.SO_SNDBUF, sendBytes);
            }
            if (receiveBytes != Selectable.USE_DEFAULT_BUFFER_SIZE) {
                socket.setOption(StandardSocketOptions.SO_RCVBUF, receiveBytes);
            }
            socket.connect(address);
            SelectionKey key = socket.register(selector, SelectionKey.OP_CONNECT);
            return channels.buildChannel(id, key, NetworkReceive.UNLIMITED, buffers, new Unrecorded());
        } catch (IOException | KafkaException | UnresolvedAddressException e) {
            socket.close();
            throw new IOException("Could not start a connection to " + address, e);
        }
    }

    @Override
    public void close() {
        channels.close();
    }

    /** A channel reports its cipher here for the sake of Kafka's metrics, which this engine does not keep. */
    private static final class Unrecorded implements ChannelMetadataRegistry {
        @Override
        public void registerCipherInformation(CipherInformation cipher) {}

        @Override
        public @Nullable CipherInformation cipherInformation() {
            return null;
        }

        @Override
        public void registerClientInformation(ClientInformation client) {}

        @Override
        public @Nullable ClientInformation clientInformation() {
            return null;
        }

        @Override
        public void close() {}
    }
}
