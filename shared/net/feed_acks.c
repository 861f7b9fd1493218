// What a client has acknowledged.
#include "net/feed_state.h"

static void deliver(wk_feed *feed, const wk_sent_packet *packet) {
    const uint32_t age = feed->frame - packet->frame;
    feed->heard |= age < WK_HISTORY ? 1u << age : 0;
    const size_t end = age < 64 ? WK_MIN(packet->end, feed->channels.count) : 0;
    for (size_t i = packet->first; i < end; i++) {
        wk_channel *channel = &feed->channels.items[i];
        if (!(channel->sent >> age & 1))
            continue;
        channel->known |= UINT64_C(1) << age;
        channel->acked = WK_MAX(channel->acked, packet->frame);
        channel->initial = false;
        if (channel->state == WK_CHANNEL_LEAVING) {
            *channel = (wk_channel){};
            feed->first_free = WK_MIN(feed->first_free, i);
        }
    }
}

void wk_feed_apply_deliveries(wk_feed *feed) {
    WK_EACH (packet, feed->delivered)
        deliver(feed, packet);
    feed->delivered.count = 0;
    while (feed->channels.count && feed->channels.items[feed->channels.count - 1].state == WK_CHANNEL_FREE)
        feed->channels.count--;
    feed->first_free = WK_MIN(feed->first_free, feed->channels.count);
}

void wk_feed_acknowledge(wk_feed *feed, wk_acks acks) {
    // Most bits repeat the last acknowledgement's.
    const uint64_t repeated = wk_acks_moved_to(feed->last_acks, acks.latest);
    feed->last_acks = acks;
    for (uint64_t mask = acks.mask & ~repeated; mask; mask &= mask - 1) {
        const uint16_t sequence = (uint16_t)(acks.latest - __builtin_ctzll(mask));
        wk_sent_packet *packet = &feed->packets[sequence % WK_REMEMBERED_PACKETS];
        if (packet->frame && packet->sequence == sequence) {
            WK_PUSH(feed->delivered, *packet);
            feed->acked_frame = WK_MAX(feed->acked_frame, packet->frame);
            packet->frame = 0;
            feed->counts.delivered++;
        }
    }
    const uint16_t open = (uint16_t)(feed->sequence - feed->judged), passed = (uint16_t)(acks.latest - feed->judged);
    for (; acks.mask && passed < open && feed->judged != acks.latest; feed->judged++)
        feed->counts.lost += feed->packets[feed->judged % WK_REMEMBERED_PACKETS].frame != 0;
}

void wk_feed_receipt(wk_feed *feed, uint32_t frame) {
    WK_EACH (channel, feed->channels) {
        if (channel->in_bulk && channel->last_sent <= frame) {
            channel->acked = channel->last_sent;
            channel->sent = channel->known = 0;
            channel->initial = channel->in_bulk = false;
        }
    }
}

wk_feed_counts wk_feed_count(const wk_feed *feed) {
    wk_feed_counts counts = feed->counts;
    counts.unanswered = feed->timeline->frame - feed->acked_frame;
    return counts;
}
