/// A client's copy of the entities that it is sent, rebuilt from snapshot packets.
#pragma once

#include "base/bytes.h"
#include "net/snapshot.h"

typedef struct wk_replica wk_replica;

/// All optional. They run while a packet is read, and may look entities up.
typedef struct {
    void *context;
    void (*appear)(void *context, const wk_entity *entity);
    /// After all of a record's fields are set.
    void (*change)(void *context, const wk_entity *entity, const wk_field *field);
    void (*vanish)(void *context, const wk_entity *entity);
    /// The entity's motion in this frame is now known, whether or not it changed.
    void (*learn)(void *context, const wk_entity *entity, uint32_t frame, const wk_motion *motion);
} wk_replica_hooks;

/// The classes must outlive it.
wk_replica *wk_replica_create(const wk_classes *classes);
void wk_replica_destroy(wk_replica *replica);
void wk_replica_hook(wk_replica *replica, const wk_replica_hooks *hooks);

typedef enum { WK_PACKET_READ, WK_PACKET_STALE, WK_PACKET_BROKEN } wk_packet_result;

typedef struct {
    uint32_t frame;
    unsigned flags;    ///< WK_SNAPSHOT_ bits.
    wk_reader preface; ///< Inside the packet; empty if it has none.
} wk_snapshot_header;

/// Reads one untrusted packet. A numbered one is stale, and ignored, once a later frame has been read.
wk_packet_result wk_replica_read(wk_replica *replica, wk_reader packet, wk_snapshot_header *header);
wk_acks wk_replica_acks(const wk_replica *replica);

/// In no particular order. Good until the next read.
const wk_entity *const *wk_replica_entities(const wk_replica *replica, size_t *count);
/// nullptr if it is not here. Its origin and angles are as last placed, or as when it appeared or changed.
wk_entity *wk_replica_find(const wk_replica *replica, wk_id id);
/// The newest motion of an entity that is here.
const wk_motion *wk_replica_motion(const wk_replica *replica, const wk_entity *entity);
/// Sets every origin and angles to what they were at a moment between frames. INFINITY gives the newest.
void wk_replica_place(wk_replica *replica, double frame);
