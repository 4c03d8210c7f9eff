package dev.highwater.kafka.wire;

import java.util.ArrayDeque;
import java.util.List;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.MetadataRecoveryStrategy;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.RequestCompletionHandler;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.ExponentialBackoff;
import org.apache.kafka.common.utils.internals.LogContext;
import org.jspecify.annotations.Nullable;

/**
 * One client's connections to the cluster. Kafka's network client does the connecting, TLS, SASL, versions, timeouts
 * and throttling. One thread at a time calls everything but {@link #wake} and the totals.
 */
final class Link implements AutoCloseable {
    static final long NEVER = Long.MAX_VALUE;

    private static final long MILLI = 1_000_000;
    private static final long ORIGIN_NANOS = System.nanoTime();

    /** Timeouts are looked after this often, even with silent sockets. */
    private static final long UPKEEP_MILLIS = 100;

    interface Handler {
        void handle(ClientResponse response);
    }

    private final Topic topic;
    private final Sockets sockets;
    private final NetworkClient client;
    private final int requestTimeoutMillis;
    private final ExponentialBackoff backoff;
    private final ArrayDeque<Runnable> answers = new ArrayDeque<>();
    private final Throttling throttling = new Throttling();

    /** @param answered false where requests go unanswered, as with {@code acks=0} */
    Link(AbstractConfig config, String topicName, int maxInFlight, boolean answered) {
        String clientId = config.getString(CommonClientConfigs.CLIENT_ID_CONFIG);
        LogContext log = new LogContext("[Wire clientId=" + clientId + "] ");
        List<String> servers = config.getList(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
        topic = new Topic(topicName, config, log);
        ClientUtils.maybeBootstrapMetadataSynchronously(config, servers, topic);
        requestTimeoutMillis = config.getInt(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG);
        backoff = new ExponentialBackoff(
                config.getLong(CommonClientConfigs.RETRY_BACKOFF_MS_CONFIG),
                CommonClientConfigs.RETRY_BACKOFF_EXP_BASE,
                config.getLong(CommonClientConfigs.RETRY_BACKOFF_MAX_MS_CONFIG),
                CommonClientConfigs.RETRY_BACKOFF_JITTER);
        sockets = new Sockets(config, answered, log);
        client = new NetworkClient(
                sockets,
                topic,
                clientId,
                maxInFlight,
                config.getLong(CommonClientConfigs.RECONNECT_BACKOFF_MS_CONFIG),
                config.getLong(CommonClientConfigs.RECONNECT_BACKOFF_MAX_MS_CONFIG),
                config.getInt(CommonClientConfigs.SEND_BUFFER_CONFIG),
                config.getInt(CommonClientConfigs.RECEIVE_BUFFER_CONFIG),
                requestTimeoutMillis,
                config.getLong(CommonClientConfigs.SOCKET_CONNECTION_SETUP_TIMEOUT_MS_CONFIG),
                config.getLong(CommonClientConfigs.SOCKET_CONNECTION_SETUP_TIMEOUT_MAX_MS_CONFIG),
                Time.SYSTEM,
                true,
                new ApiVersions(),
                log,
                config.getLong(CommonClientConfigs.METADATA_RECOVERY_REBOOTSTRAP_TRIGGER_MS_CONFIG),
                MetadataRecoveryStrategy.forName(
                        config.getString(CommonClientConfigs.METADATA_RECOVERY_STRATEGY_CONFIG)),
                ClientUtils.bootstrapConfiguration(config, servers),
                config.getBoolean(CommonClientConfigs.METADATA_CLUSTER_CHECK_ENABLE_CONFIG));
    }

    /** The package's monotonic clock. It starts at zero, so that zero is "at once" and {@link #NEVER} is never. */
    static long nowNanos() {
        return System.nanoTime() - ORIGIN_NANOS;
    }

    Topic topic() {
        return topic;
    }

    /** When to try again after this many failures in a row. */
    long retryAtNanos(int failures) {
        return nowNanos() + backoff.backoff(failures - 1L) * MILLI;
    }

    /** Whether the broker can take a request now. If not, this starts to connect, where that is what it takes. */
    boolean ready(Node node) {
        return client.ready(node, System.currentTimeMillis());
    }

    /** When to ask again of a broker that is not ready, if nothing has happened on the sockets by then. */
    long readyAtNanos(Node node) {
        long millis = Math.clamp(client.pollDelayMs(node, System.currentTimeMillis()), 1, 1000);
        return nowNanos() + millis * MILLI;
    }

    boolean unreachable(Node node) {
        return client.connectionFailed(node);
    }

    /** Some broker that can take a request now. */
    @Nullable
    Node anyReady() {
        Node node = client.leastLoadedNode(System.currentTimeMillis()).node();
        return node != null && ready(node) ? node : null;
    }

    /** Sends to a broker that is {@link #ready}. A later {@link #poll} calls the handler once, whatever happens. */
    void send(Node node, AbstractRequest.Builder<?> request, boolean answered, Handler handler) {
        long nowMillis = System.currentTimeMillis();
        // The network client swallows what a callback throws, so handlers run after it has returned.
        RequestCompletionHandler callback = response -> answers.add(() -> {
            countThrottling(response);
            handler.handle(response);
        });
        client.send(
                client.newClientRequest(node.idString(), request, nowMillis, answered, requestTimeoutMillis, callback),
                nowMillis);
    }

    /** Does the I/O that is ready, waiting at most this long for some. */
    void poll(long nanos) {
        if (topic.takeNewlyWanted()) {
            sockets.pollSoon();
        }
        if (sockets.exchange(nanos)) {
            attend();
            // The network client looks at the metadata before it takes the news, which may have called for an update.
            if (topic.timeToNextUpdate(System.currentTimeMillis()) < UPKEEP_MILLIS) {
                attend();
            }
        }
    }

    private void attend() {
        // An update that finds no channel ready takes the cluster for lost, and starts again from the bootstrap
        // servers.
        topic.hold(sockets.hasUntoldSends());
        client.poll(UPKEEP_MILLIS, System.currentTimeMillis());
        topic.hold(false);
        for (Runnable answer = answers.poll(); answer != null; answer = answers.poll()) {
            answer.run();
        }
    }

    /** Why a request has no response, or {@link Errors#NONE} if it has one or needs none. */
    static Errors fault(ClientResponse response) {
        if (response.versionMismatch() != null) {
            return Errors.UNSUPPORTED_VERSION;
        }
        if (response.wasTimedOut()) {
            return Errors.REQUEST_TIMED_OUT;
        }
        return response.wasDisconnected() ? Errors.NETWORK_EXCEPTION : Errors.NONE;
    }

    /** Returns whether all went well, and throws if trying again would not help. */
    static boolean succeeded(Errors error) {
        if (error == Errors.NONE || error.exception() instanceof RetriableException) {
            return error == Errors.NONE;
        }
        throw error.exception(error.message());
    }

    private void countThrottling(ClientResponse response) {
        if (response.hasResponse() && response.responseBody().throttleTimeMs() > 0) {
            throttling.announce(nowNanos(), response.responseBody().throttleTimeMs() * MILLI);
        }
    }

    Traffic written() {
        return sockets.written;
    }

    long throttledNanos() {
        return throttling.elapsedNanos(nowNanos());
    }

    void wake() {
        client.wakeup();
    }

    @Override
    public void close() {
        client.close();
    }
}
