/// From a map's keys to an entity's fields.
#pragma once

#include "sim/state.h"

/// Sets `*draft` to the map's entity number `index`, or to nullptr, with a warning, if its class is unknown.
/// Fails if a key of its class has a value that cannot be read.
bool wk_draft_from_map(wk_world *world, const wk_level *level, int index, wk_entity **draft, wk_error *err);
/// Records where in the map the entity is, and points its model at its brushes.
void wk_bind_to_map(wk_entity *entity, const wk_level *level, int index);
/// Points the map entities' reference keys at the entities that they name, unless they lead to one already.
void wk_resolve_references(wk_world *world);
