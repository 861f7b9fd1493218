/// The engine's bookkeeping for an entity. It lies just before the entity in memory, out of mods' sight.
#pragma once

#include "base/memory.h"
#include "entity/classes.h"

typedef WK_ARRAY(wk_entity *) wk_entity_list;

typedef struct wk_record {
    // Read for every entity that ticks.
    alignas(16) bool changed; ///< It is in the world's `changed` list
    bool started, removed, ticking;
    bool linked;  ///< It is in the indexes
    uint8_t band; ///< Its layer and level in the grid
    uint32_t cell;
    const char *indexed_name;     ///< The targetname pointer that the name index reflects
    const wk_class_info *running; ///< The class whose callback is running on it
    struct wk_player *player;
    wk_vec3 last_origin; ///< When the last tick ended
    uint32_t trail;      ///< Its newest entry in the history, and the tick of that
    uint32_t trail_tick;

    struct wk_record *cell_previous, *cell_next;
    struct wk_record *name_previous, *name_next; ///< A ring
    const char *name_key;                        ///< The name table's own copy
    uint32_t entity_index, member_index, ticking_index, band_index;
    uint32_t timer, mover; ///< One more than its place among them; 0 for none
} wk_record;

static inline wk_record *wk_record_of(const wk_entity *entity) {
    return (wk_record *)entity - 1;
}

static inline wk_entity *wk_entity_of(const wk_record *record) {
    return (wk_entity *)(record + 1);
}

/// Appends to, or removes from, a list in which each record keeps its own place.
#define WK_ENLIST(list, entity, place)                        \
    do {                                                      \
        wk_record_of(entity)->place = (uint32_t)(list).count; \
        WK_PUSH(list, entity);                                \
    } while (0)
#define WK_DELIST(list, entity, place)                                    \
    do {                                                                  \
        const uint32_t wk_vacated = wk_record_of(entity)->place;          \
        wk_record_of((list).items[(list).count - 1])->place = wk_vacated; \
        WK_SWAP_REMOVE(list, wk_vacated);                                 \
    } while (0)
