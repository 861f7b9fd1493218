/// Shared by the files that make up a feed.
#pragma once

#include "net/feed.h"

typedef enum { WK_CHANNEL_FREE, WK_CHANNEL_LIVE, WK_CHANNEL_LEAVING } wk_channel_state;

typedef struct {
    uint64_t sent, known; ///< Bit N: the state of N frames ago was sent, and was acknowledged.
    wk_id id;
    uint32_t acked;     ///< The newest frame that the client is known to have, or 0.
    uint32_t last_sent; ///< For deciding whose turn it is.
    bool in_bulk;       ///< The record of `last_sent` is travelling reliably. Nothing else is sent meanwhile.
    bool oversized;     ///< Its record is too large for a packet, and waits for its turn to travel reliably.
    uint8_t state, access;
    bool initial; ///< It was there when the client joined, and has not been acknowledged.
} wk_channel;

/// One channel's part of the snapshot being written.
typedef struct {
    uint64_t code; ///< For WK_OP_RUN the bits themselves; for others, where they start in the scratch's `bits`.
    uint32_t channel, length;
    wk_ages ages;
    uint8_t op, rank;
} wk_record;

typedef WK_ARRAY(wk_record) wk_records;

struct wk_feed_scratch {
    wk_records records;
    wk_records bulk; ///< The oversized channels; until one is chosen, its `code` is its `last_sent`.
    wk_bit_writer bits, body;
    wk_buffer packet;
};

typedef struct {
    uint32_t frame, first, end; ///< A frame of 0 is a packet that needs no more thought.
    uint16_t sequence;
} wk_sent_packet;

enum { WK_REMEMBERED_PACKETS = 1024 };

struct wk_feed {
    wk_timeline *timeline;
    wk_feed_scratch *scratch;
    WK_ARRAY(wk_channel) channels;
    size_t first_free; ///< No channel before this is free.
    size_t slot_count;
    uint64_t *shown;
    uint32_t *channel_of; ///< By slot; for an entity that has left, until the channel is used again.
    uint32_t frame, acked_frame;
    uint32_t heard; ///< Bit N: some packet of N frames ago was acknowledged.
    bool synced;
    uint16_t sequence, judged; ///< Of the next packet, and of the first that is neither delivered nor lost.
    wk_acks last_acks;
    wk_sent_packet packets[WK_REMEMBERED_PACKETS];
    /// Acknowledged, and applied to the channels at the next write, which has to bring them into the cache anyway.
    WK_ARRAY(wk_sent_packet) delivered;
    wk_feed_counts counts;
};

void wk_feed_apply_deliveries(wk_feed *feed);
/// Drops the least urgent of the scratch's records until they fit the budget. False if all fitted.
bool wk_feed_ration(wk_feed *feed, const wk_feed_request *request);
/// Sends the scratch's records as numbered packets.
void wk_feed_send(wk_feed *feed, const wk_feed_request *request, unsigned flags);
/// Appends one packet with all these records, in order of channel, and no number.
void wk_feed_pack(wk_feed *feed, const wk_records *records, wk_buffer *packet);
