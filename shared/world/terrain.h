/// A heightfield. Cells split from south-west to north-east, and all is solid down to a little below its origin.
#pragma once

#include <welkin/core.h>
#include <welkin/math.h>

#define WK_TERRAIN_MAX_SIDE 4097 ///< Vertices.
// The defaults of env_terrain's keys.
#define WK_TERRAIN_CELLSIZE "32"
#define WK_TERRAIN_HEIGHT "512"

typedef struct {
    int width, height;
    const uint16_t *samples; ///< The top row first, which is north; 65535 is white.
} wk_heightmap;

typedef struct {
    int entity;     ///< Index in the map.
    wk_vec3 origin; ///< The south-west corner, at the height of black.
    float cell_size;
    int columns, rows; ///< Of vertices; at least 2 each.
    float *heights;    ///< Above `origin`, at `row * columns + column`; row 0 is the south.
    wk_box bounds;
    struct wk_terrain_peaks *peaks;
} wk_terrain;

/// `height` is that of white. The heightmap has from 2 to WK_TERRAIN_MAX_SIDE samples a side.
wk_terrain wk_terrain_make(const wk_heightmap *heightmap, wk_vec3 origin, float cell_size, float height);
void wk_terrain_free(wk_terrain *terrain);

/// True if the point is above, on or below the terrain rather than beside it.
bool wk_terrain_covers(const wk_terrain *terrain, float x, float y);
/// The surface's z in the world. Beyond the edge, that of the nearest point of the edge.
float wk_terrain_height(const wk_terrain *terrain, float x, float y);
/// A vertex's normal, by central differences.
wk_vec3 wk_terrain_normal(const wk_terrain *terrain, int column, int row);
