package dev.highwater.kafka.wire;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.network.KafkaChannel;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.NetworkSend;

/** Moves one of Kafka's channels along: connecting, TLS and login, then requests and responses. */
final class Connection {
    final KafkaChannel channel;
    long usedNanos = Link.nowNanos();

    private final boolean answered;
    private final AtomicLong written;
    private boolean connected;
    private int awaited;

    /** @param answered whether every request gets a response */
    Connection(KafkaChannel channel, boolean answered, AtomicLong written) {
        this.channel = channel;
        this.answered = answered;
        this.written = written;
    }

    /** Whether nothing is expected of the socket. Where requests go unanswered, that is never known. */
    boolean isQuiet() {
        return awaited == 0 && answered && connected && channel.ready();
    }

    /** Whether TLS holds bytes that it has taken from the socket, so that a wait would not tell of them. */
    boolean holdsBytes() {
        return connected && channel.hasBytesBuffered();
    }

    /** Writes at once, which spares the system calls that ask whether the socket has room. */
    void send(NetworkSend send, News news) throws IOException {
        usedNanos = Link.nowNanos();
        written.addAndGet(send.size());
        awaited += answered ? 1 : 0;
        channel.setSend(send);
        write(news);
    }

    /** Does what can be done without waiting. Returns whether that finished writing a request. */
    boolean serve(boolean readable, News news) throws IOException {
        if (!connected) {
            connected = channel.finishConnect();
            if (!connected) {
                return false;
            }
            news.connected.add(channel.id());
        }
        if (!channel.ready()) {
            prepare(news);
        }
        if (readable && channel.ready()) {
            channel.read();
            NetworkReceive receive = channel.maybeCompleteReceive();
            if (receive != null) {
                take(receive, news);
            }
        }
        return write(news);
    }

    private void prepare(News news) throws IOException {
        channel.prepare();
        // While a login is renewed, the authenticator reads the responses to earlier requests.
        for (Optional<NetworkReceive> receive = channel.pollResponseReceivedDuringReauthentication();
                receive.isPresent();
                receive = channel.pollResponseReceivedDuringReauthentication()) {
            take(receive.get(), news);
        }
        if (channel.ready()) {
            channel.maybeAddWriteInterestAfterReauth();
        }
    }

    private void take(NetworkReceive receive, News news) {
        usedNanos = Link.nowNanos();
        awaited -= answered ? 1 : 0;
        news.receives.add(receive);
    }

    private boolean write(News news) throws IOException {
        if (!channel.hasSend() || !channel.ready() || channel.maybeBeginClientReauthentication(System::nanoTime)) {
            return false;
        }
        channel.write();
        NetworkSend sent = channel.maybeCompleteSend();
        if (sent != null && !answered) {
            news.sends.add(sent);
        }
        return sent != null;
    }
}
