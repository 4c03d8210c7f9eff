package dev.highwater.integrity;

/** What became of all the run's messages, warm-up included. */
public record Integrity(long lost, long unread, long duplicated, long reread, long reordered, long corrupted) {

    public Integrity plus(Integrity other) {
        return new Integrity(
                lost + other.lost,
                unread + other.unread,
                duplicated + other.duplicated,
                reread + other.reread,
                reordered + other.reordered,
                corrupted + other.corrupted);
    }
}
