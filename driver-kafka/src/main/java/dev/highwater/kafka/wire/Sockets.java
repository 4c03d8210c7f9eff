package dev.highwater.kafka.wire;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.network.ChannelState;
import org.apache.kafka.common.network.KafkaChannel;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.NetworkSend;
import org.apache.kafka.common.network.Selectable;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.LogContext;
import org.slf4j.Logger;

/**
 * One client's sockets, in place of Kafka's selector. A large request or response moves in several pieces, and Kafka's
 * selector takes the network client through a whole poll for each. Here {@link #exchange} does the I/O, and {@link
 * #poll} only hands over its {@link News}. A response's bytes last until the next call of either.
 */
final class Sockets implements Selectable {
    final Traffic written = new Traffic();

    private final Logger logger;
    private final boolean answered;
    private final long maxIdleNanos;
    private final Dialer dialer;
    private final Selector selector;
    private final Watch watch;
    private final ReceiveBuffers buffers = new ReceiveBuffers();
    private final Map<String, Connection> byId = new HashMap<>();
    private final List<SelectionKey> urgent = new ArrayList<>();

    /** Replaced and never changed, so that a connection can close during a walk over them. */
    private Connection[] connections = {};

    private News fresh = new News();
    private News reported = new News();
    private boolean freed;
    private long pollAtNanos;

    /** @param answered whether every request gets a response */
    Sockets(AbstractConfig config, boolean answered, LogContext log) {
        this.answered = answered;
        logger = log.logger(Sockets.class);
        long idleMillis = config.getLong(CommonClientConfigs.CONNECTIONS_MAX_IDLE_MS_CONFIG);
        maxIdleNanos = idleMillis < 0 ? Link.NEVER : TimeUnit.MILLISECONDS.toNanos(idleMillis);
        dialer = new Dialer(config, buffers, log);
        try {
            selector = Selector.open();
        } catch (IOException e) {
            dialer.close();
            throw new KafkaException(e);
        }
        watch = new Watch(selector, (key, readable) -> serve((Connection) key.attachment(), readable));
    }

    /**
     * Reads and writes for at most this long: until there is news, a connection is free for a request, or the time
     * that the network client last gave has passed. Returns whether that client should poll now.
     */
    boolean exchange(long nanos) {
        if (!reported.isEmpty()) {
            reported.clear(buffers);
        }
        freed = false;
        long nowNanos = Link.nowNanos();
        long untilNanos = nowNanos + Math.min(nanos, pollAtNanos - nowNanos);
        boolean busy;
        do {
            busy = await(fresh.isEmpty() ? untilNanos - nowNanos : 0);
            nowNanos = Link.nowNanos();
        } while (busy && !freed && fresh.isEmpty() && nowNanos < untilNanos);
        return !fresh.isEmpty() || nowNanos >= pollAtNanos;
    }

    private boolean await(long nanos) {
        boolean held = false;
        boolean handshaking = false;
        urgent.clear();
        for (Connection connection : connections) {
            if (connection.holdsBytes()) {
                held = true;
                serve(connection, true);
            } else if (!connection.isQuiet()) {
                urgent.add(connection.channel.selectionKey());
                // Kafka's TLS handshake reads only if its key says that it can.
                handshaking |= !connection.channel.ready();
            }
        }
        try {
            return watch.await(urgent, handshaking, held ? 0 : nanos) || held;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serve(Connection connection, boolean readable) {
        boolean wasReady = connection.channel.ready();
        try {
            freed |= connection.serve(readable, fresh);
        } catch (IOException | RuntimeException e) {
            lose(connection.channel, e);
        }
        // The network client gets no news of a finished login, but has a first request waiting for it.
        if (!wasReady && connection.channel.ready()) {
            freed = true;
            pollSoon();
        }
    }

    /** Has the next {@link #exchange} call for a poll without waiting. */
    void pollSoon() {
        pollAtNanos = 0;
    }

    /** Whether a channel would count as not ready only because the network client has yet to hear of its send. */
    boolean hasUntoldSends() {
        return !fresh.sends.isEmpty();
    }

    private void lose(KafkaChannel channel, Exception cause) {
        if (!(cause instanceof IOException || cause instanceof AuthenticationException)) {
            logger.warn("Closing the connection to node {} after an unexpected error", channel.id(), cause);
        }
        lose(channel);
    }

    /** The channel's state tells the network client why, as with a refused login. */
    private void lose(KafkaChannel channel) {
        channel.disconnect();
        fresh.connected.remove(channel.id());
        fresh.disconnected.put(channel.id(), channel.state());
        remove(channel.id());
    }

    private void remove(String id) {
        Connection connection = byId.remove(id);
        if (connection != null) {
            connections = byId.values().toArray(Connection[]::new);
            connection.channel.disconnect();
            Utils.closeQuietly(connection.channel, "connection");
        }
    }

    /** Does not wait: the network client's time-out is when it wants to poll again. */
    @Override
    public void poll(long timeoutMillis) {
        long nowNanos = Link.nowNanos();
        pollAtNanos = nowNanos + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        for (Connection connection : connections) {
            if (nowNanos - connection.usedNanos > maxIdleNanos) {
                connection.channel.state(ChannelState.EXPIRED);
                lose(connection.channel);
            }
        }
        News spare = reported;
        spare.clear(buffers);
        reported = fresh;
        fresh = spare;
    }

    @Override
    public void connect(String id, InetSocketAddress address, int sendBytes, int receiveBytes) throws IOException {
        KafkaChannel channel = dialer.dial(id, address, sendBytes, receiveBytes, selector);
        Connection connection = new Connection(channel, answered, written.of(id));
        channel.selectionKey().attach(connection);
        byId.put(id, connection);
        connections = byId.values().toArray(Connection[]::new);
        // A socket that connects at once never shows as ready to connect.
        if (channel.isConnected()) {
            serve(connection, false);
        }
    }

    /** The network client takes a completed send to be its latest, so none may follow until it has heard of that. */
    @Override
    public boolean isChannelReady(String id) {
        Connection connection = byId.get(id);
        return connection != null && connection.channel.ready() && !fresh.hasSend(id);
    }

    @Override
    public void send(NetworkSend send) {
        Connection connection = Objects.requireNonNull(byId.get(send.destinationId()));
        try {
            connection.send(send, fresh);
        } catch (IOException | RuntimeException e) {
            lose(connection.channel, e);
        }
    }

    @Override
    public List<NetworkSend> completedSends() {
        return reported.sends;
    }

    @Override
    public List<NetworkReceive> completedReceives() {
        return reported.receives;
    }

    @Override
    public Map<String, ChannelState> disconnected() {
        return reported.disconnected;
    }

    @Override
    public List<String> connected() {
        return reported.connected;
    }

    @Override
    public void wakeup() {
        selector.wakeup();
    }

    @Override
    public void close(String id) {
        remove(id);
        fresh.forget(id, buffers);
    }

    @Override
    public void close() {
        List.copyOf(byId.keySet()).forEach(this::remove);
        Utils.closeQuietly(selector, "selector");
        dialer.close();
    }

    @Override
    public void mute(String id) {
        throw onlyBrokersMute();
    }

    @Override
    public void unmute(String id) {
        throw onlyBrokersMute();
    }

    @Override
    public void muteAll() {
        throw onlyBrokersMute();
    }

    @Override
    public void unmuteAll() {
        throw onlyBrokersMute();
    }

    private static UnsupportedOperationException onlyBrokersMute() {
        return new UnsupportedOperationException("Only a broker mutes its connections.");
    }
}
