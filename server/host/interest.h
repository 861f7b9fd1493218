/// Which entities each player is sent.
#pragma once

#include "sim/sim.h"

typedef struct wk_interest wk_interest;

wk_interest *wk_interest_create(void);
void wk_interest_destroy(wk_interest *interest);

/// Records an entity that is new or may have changed.
void wk_interest_update(wk_interest *interest, const wk_entity *entity);
/// Ignores an id that it does not hold.
void wk_interest_remove(wk_interest *interest, wk_id id);
/// Call after the updates, and before choosing. `slot_count` is a multiple of 64 above every slot.
void wk_interest_prepare(wk_interest *interest, float view_distance, size_t slot_count);
/// A bit for each slot that the player is to have, good until the next call. Those in `shown` are kept a little
/// further away, so that an entity at the edge does not come and go.
const uint64_t *wk_interest_choose(wk_interest *interest, wk_world *world, const wk_entity *player,
                                   const uint64_t *shown);
/// The same for an onlooker who is everywhere.
const uint64_t *wk_interest_choose_all(wk_interest *interest);
