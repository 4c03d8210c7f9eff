package dev.highwater.kafka.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.memory.MemoryPool;
import org.apache.kafka.common.network.ChannelState;
import org.apache.kafka.common.network.NetworkReceive;
import org.apache.kafka.common.network.NetworkSend;

/** What has happened on the sockets that Kafka's network client must hear of. */
final class News {
    final List<String> connected = new ArrayList<>();

    /** Only where requests go unanswered. */
    final List<NetworkSend> sends = new ArrayList<>();

    final List<NetworkReceive> receives = new ArrayList<>();
    final Map<String, ChannelState> disconnected = new HashMap<>();

    boolean isEmpty() {
        return receives.isEmpty() && sends.isEmpty() && connected.isEmpty() && disconnected.isEmpty();
    }

    boolean hasSend(String id) {
        for (int index = 0; index < sends.size(); index++) {
            if (sends.get(index).destinationId().equals(id)) {
                return true;
            }
        }
        return false;
    }

    /** Drops all word of one connection. */
    void forget(String id, MemoryPool buffers) {
        connected.remove(id);
        sends.removeIf(send -> send.destinationId().equals(id));
        List<NetworkReceive> dropped =
                receives.stream().filter(receive -> receive.source().equals(id)).toList();
        dropped.forEach(receive -> buffers.release(receive.payload()));
        receives.removeAll(dropped);
        disconnected.remove(id);
    }

    void clear(MemoryPool buffers) {
        for (int index = 0; index < receives.size(); index++) {
            buffers.release(receives.get(index).payload());
        }
        receives.clear();
        sends.clear();
        connected.clear();
        disconnected.clear();
    }
}
