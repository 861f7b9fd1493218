/// The spatial index: loose grids over the ground plane. An entity is in one cell, by its centre, of the finest grid
/// whose cells are at least as wide as it is. So moving is cheap, and a search looks half a cell further than its box.
#pragma once

#include "sim/record.h"

/// Each kind of solidity has its own grids, so that a player's move does not wade through a crowd of units.
typedef enum { WK_LAYER_PASSIVE, WK_LAYER_TRIGGERS, WK_LAYER_OBSTACLES, WK_LAYER_HITBOXES, WK_LAYERS } wk_layer;

#define WK_LAYER_BIT(layer) (1u << (layer))
#define WK_EVERY_LAYER (WK_LAYER_BIT(WK_LAYERS) - 1)
#define WK_GRID_LEVELS 8

/// One layer's grid of one cell size.
typedef struct {
    wk_entity_list members;
    wk_record **cells; ///< Made on first use. It wraps round, so distant cells share a list
} wk_band;

/// Zeroed is empty.
typedef struct {
    wk_band bands[WK_LAYERS * WK_GRID_LEVELS];
} wk_grid;

/// The entity's box in the world, turned with it if it is made of brushes.
wk_box wk_entity_bounds(const wk_entity *entity);

void wk_grid_insert(wk_grid *grid, wk_entity *entity);
void wk_grid_update(wk_grid *grid, wk_entity *entity);
void wk_grid_remove(wk_grid *grid, wk_entity *entity);
/// Replaces `found` with the entities of these layers that overlap the box and are not removed.
void wk_grid_find(const wk_grid *grid, wk_box box, unsigned layers, wk_entity_list *found);
void wk_grid_free(wk_grid *grid);
