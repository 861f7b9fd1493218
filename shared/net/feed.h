/// One client's stream of snapshots: what it has been sent, what it has acknowledged, and so what to send next.
#pragma once

#include "base/bytes.h"
#include "net/timeline.h"

/// The most packets that one snapshot takes, however much has changed. What does not fit goes in the next.
#define WK_MAX_SNAPSHOT_PACKETS 56

typedef struct wk_feed wk_feed;
/// Working memory, which any number of feeds may share.
typedef struct wk_feed_scratch wk_feed_scratch;

wk_feed_scratch *wk_feed_scratch_create(void);
void wk_feed_scratch_destroy(wk_feed_scratch *scratch);

/// The timeline and the scratch must outlive it.
wk_feed *wk_feed_create(wk_timeline *timeline, wk_feed_scratch *scratch);
void wk_feed_destroy(wk_feed *feed);

typedef struct {
    const uint64_t *wanted; ///< A bit for each of the timeline's slots: the entities that the client is to have.
    wk_vec3 viewpoint;      ///< When not all fits, what is near here goes first.
    size_t budget;          ///< In bytes; overrun by one record at most.
    size_t packet_size;
    const wk_buffer *preface; ///< At most 255 bytes, for the first packet. May be nullptr.
    void *context;
    /// Which WK_PRIVATE_FIELD bits the client may read in this entity. nullptr is none.
    unsigned (*access)(void *context, wk_id entity);
    /// A reliable packet holds records too large for any other; answer its arrival with wk_feed_receipt.
    void (*send)(void *context, const wk_buffer *packet, bool reliable);
    bool congested; ///< Such records must wait.
} wk_feed_request;

/// Sends the timeline's current frame, in one packet or more.
void wk_feed_write(wk_feed *feed, const wk_feed_request *request);
/// After wk_feed_write: appends a packet with the state of those of these entities that the client may lack or have
/// wrong, to travel with a message that names them. Appends nothing if there are none.
void wk_feed_attach(wk_feed *feed, const wk_id *entities, size_t count, wk_buffer *packet);
/// The entities that the client has, or is about to, as a bit for each slot. Good until the next write.
const uint64_t *wk_feed_shown(wk_feed *feed);

/// Takes untrusted values.
void wk_feed_acknowledge(wk_feed *feed, wk_acks acks);
void wk_feed_receipt(wk_feed *feed, uint32_t frame);

typedef struct {
    uint64_t delivered, lost; ///< Packets.
    uint32_t unanswered;      ///< Frames since the newest that was acknowledged.
} wk_feed_counts;

wk_feed_counts wk_feed_count(const wk_feed *feed);
