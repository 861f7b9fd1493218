/// The server's entities, quantised once for all clients, as they were in each of the last snapshots.
#pragma once

#include "net/snapshot.h"

typedef struct {
    char *text; ///< nullptr while it is the class's default.
    uint32_t changed;
} wk_tracked_text;

/// A motion code, or one of length 0 if there is none.
typedef struct {
    uint64_t packed; ///< Its bits, above a byte with their number.
} wk_code;

static inline unsigned wk_code_length(wk_code code) {
    return code.packed & 255;
}

/// What every client's snapshot reads, kept small.
typedef struct {
    wk_id id;         ///< Zero in an empty slot.
    uint32_t changed; ///< The last frame in which anything did.
    uint32_t details_changed;
    wk_ages code_ages; ///< Of `code`, which is this frame's; 0 if there is none.
    bool code_used, has_private;
    wk_code code;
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
/// Call between the captures and the snapshots. It computes the codes that clients are likely to need, which is much
/// faster in order of slot.
void wk_timeline_seal(wk_timeline *timeline);
/// Starts the next frame, once every client has been sent this one.
void wk_timeline_advance(wk_timeline *timeline);

/// The entity's motion code for these baselines.
wk_code wk_timeline_encode(const wk_timeline *timeline, uint32_t slot, wk_ages ages);
/// The same, shared between clients. Only the code for a client's usual baselines is worth a `keep`.
static inline wk_code wk_timeline_code(wk_timeline *timeline, uint32_t slot, wk_ages ages, bool keep) {
    wk_tracked *tracked = &timeline->entities[slot];
    if (tracked->code_ages != ages && !keep)
        return wk_timeline_encode(timeline, slot, ages);
    if (tracked->code_ages != ages) {
        tracked->code = wk_timeline_encode(timeline, slot, ages);
        tracked->code_ages = ages;
    }
    tracked->code_used = true;
    return tracked->code;
}
/// Writes the words against the baselines, and the texts that changed after frame `since`. Private fields show only
/// if one of their WK_PRIVATE_FIELD bits is in `access`.
void wk_timeline_put_details(const wk_timeline *timeline, wk_bit_writer *writer, uint32_t slot, wk_ages ages,
                             uint32_t since, unsigned access);
