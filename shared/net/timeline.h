/// The server's entities, quantised once for all clients, as they were in each of the last snapshots.
#pragma once

#include "net/snapshot.h"

typedef struct {
    char *text; ///< NULL while it is the class's default.
    uint32_t changed;
} wk_tracked_text;

/// What every client's snapshot reads, kept small.
typedef struct {
    wk_id id;         ///< Zero in an empty slot.
    uint32_t changed; ///< The last frame in which anything did.
    uint32_t details_changed;
    uint32_t code_frame; ///< The motion code that was last asked for, which the next client likely wants too.
    uint64_t code;
    wk_ages code_ages;
    uint8_t code_length;
    bool has_private;
    uint32_t code_wanted; ///< The last frame in which a client was sent a code.
} wk_tracked;

typedef struct {
    const wk_layout *layout;
    uint64_t *seen; ///< The layout's watched bytes, as last captured.
    wk_tracked_text *texts;
    wk_versions versions;
} wk_tracked_details;

/// Only timeline.c changes the members. The arrays are indexed by slot.
typedef struct {
    wk_layout *layouts;
    wk_motion_coder *coder;
    uint32_t frame;  ///< The one being captured or sent.
    size_t capacity; ///< A multiple of 64.
    wk_tracked *entities;
    wk_tracked_details *details;
    wk_motion_history motions;
} wk_timeline;

/// At frame 1, with no entities. Once the classes are gone it can only be destroyed.
wk_timeline *wk_timeline_create(const wk_classes *classes);
void wk_timeline_destroy(wk_timeline *timeline);

/// Runs after each entity, while that is still in the cache.
typedef void wk_capture_hook(void *context, const wk_entity *entity, bool details_changed);

/// Records an entity that is new or may have changed.
void wk_timeline_capture(wk_timeline *timeline, const wk_entity *entity);
/// The same for many, and faster.
void wk_timeline_capture_all(wk_timeline *timeline, const wk_entity *const *entities, size_t count,
                             wk_capture_hook *hook, void *context);
/// Ignores an id that it does not hold.
void wk_timeline_remove(wk_timeline *timeline, wk_id id);
/// Starts the next frame, once every client has been sent this one.
void wk_timeline_advance(wk_timeline *timeline);

/// After the captures: computes the codes that clients are likely to need, which is much faster in order of slot.
void wk_timeline_anticipate(wk_timeline *timeline);
/// Leaves the entity's motion code for these baselines in its wk_tracked.
void wk_timeline_encode(wk_timeline *timeline, uint32_t slot, wk_ages ages);
/// Writes the words against the baselines, and the texts that changed after frame `since`. Private fields show only
/// if one of their WK_PRIVATE_FIELD bits is in `access`.
void wk_timeline_put_details(const wk_timeline *timeline, wk_bit_writer *writer, uint32_t slot, wk_ages ages,
                             uint32_t since, unsigned access);
