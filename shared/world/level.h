/// The level: what a .map becomes with no compile step. Once its terrain is added it never changes, so any number of
/// threads may query it.
#pragma once

#include "base/hash.h"
#include "world/map.h"
#include "world/terrain.h"

/// What fills a brush or a box, and what a query looks for.
enum {
    WK_FILL_SOLID = 1 << 0,
    WK_FILL_CLIP = 1 << 1, ///< Stops what walks, not what is shot.
    WK_FILL_BODY = 1 << 2, ///< Never in a level: for the boxes of players and units.
    WK_FILL_WATER = 1 << 3,
    WK_FILL_SLIME = 1 << 4,
    WK_FILL_LAVA = 1 << 5,
    WK_FILL_LADDER = 1 << 6,
    WK_FILL_SKY = 1 << 7,      ///< With WK_FILL_SOLID.
    WK_FILL_PASSABLE = 1 << 8, ///< Stops nothing, but can be looked for.
    /// Six bits, for a liquid that flows east, north, west, south, up and down.
    WK_FILL_CURRENT = 1 << 9,

    WK_FILL_LIQUID = WK_FILL_WATER | WK_FILL_SLIME | WK_FILL_LAVA,
    WK_STOPS_SHOTS = WK_FILL_SOLID | WK_FILL_BODY,
    WK_STOPS_WALKERS = WK_FILL_SOLID | WK_FILL_CLIP | WK_FILL_BODY,
    WK_FILL_ANY = (WK_FILL_CURRENT << 6) - 1,
};

typedef enum {
    WK_FACE_OPAQUE,
    WK_FACE_MASKED, ///< Has see-through texels.
    WK_FACE_LIQUID, ///< Seen from both sides.
    WK_FACE_SKY,
} wk_face_kind;

/// In texels, a point of the model is at `dot(point, axis) + offset`; v runs down the image.
typedef struct {
    wk_vec3 axis;
    float offset;
} wk_projection;

/// A convex polygon to draw.
typedef struct {
    /// Anticlockwise from the front. Some lie along an edge, to meet a neighbour's corner without a crack: draw
    /// `triangles`, not a fan.
    const wk_vec3 *points;
    const uint16_t (*triangles)[3]; ///< Indices into `points`, anticlockwise.
    int point_count, triangle_count;
    wk_vec3 normal;
    float distance; ///< `dot(normal, point)`
    wk_projection u, v;
    int texture; ///< Index into the level's `textures`.
    wk_face_kind kind;
    float opacity; ///< Under 1 only through Quake 2's face flags.
    int line;
} wk_face;

/// The brushes of the world or of one entity, placed so that the entity's origin is at 0 0 0.
typedef struct {
    int entity; ///< Index in the map; 0 for the world.
    const wk_face *faces;
    int face_count;
    wk_box bounds; ///< Of all its brushes, drawn or not.
    /// With an origin brush, `pivot` is its centre and replaces the entity's origin key. Otherwise it is 0 0 0.
    bool has_pivot;
    wk_vec3 pivot;
    const struct wk_hulls *hulls;
} wk_brush_model;

typedef struct {
    const char *name; ///< As first written; names that differ in case are one texture.
    int line;
} wk_level_texture;

/// The size of a player, whose origin is between the feet.
typedef struct {
    float radius; ///< Half the box's width.
    float height, eye_height;
    float crouched_height, crouched_eye_height;
    float start_height; ///< Of a player start's origin above the feet.
} wk_stature;

typedef struct {
    const wk_map *map;
    wk_hash hash; ///< Of the map's text.
    /// For each entity of the map, false if it is not to be spawned: it is a group or detail whose brushes joined the
    /// world, or it is in a layer that is omitted from export.
    const bool *spawns;
    /// The same, less what a Quake map keeps for its other game. Its lights still shine, as when it is compiled.
    const bool *in_play;
    const wk_brush_model *models; ///< The first is the world, which may be empty.
    int model_count;
    const wk_level_texture *textures; ///< Those that faces use.
    int texture_count;
    const wk_terrain *terrains;
    int terrain_count;
    bool for_quake; ///< The map was made for Quake, whose ways differ a little from Half-Life's.
    wk_stature stature;
    const struct wk_shadow_casters *shadow_casters;
} wk_level;

/// Copies what it needs of `name` and `text`. nullptr, with file and line, if the text is not a whole map. Brushes that
/// enclose nothing are dropped with a warning to `report`.
wk_level *wk_level_load(const char *name, const void *text, size_t size, const wk_report *report, wk_error *err);
void wk_level_free(wk_level *level);

/// The brushes of the map's entity with that index, which entities name as the model "*N". nullptr if it has none.
const wk_brush_model *wk_level_model(const wk_level *level, int entity);

/// Fills `heightmap` from the named image; its samples must last until the next call, or the end of the loading.
typedef bool wk_heightmap_reader(void *context, const char *name, wk_heightmap *heightmap, wk_error *err);
/// Call once: makes a terrain of each env_terrain in the map. One that cannot be read is left out, with a warning.
void wk_level_load_terrain(wk_level *level, wk_heightmap_reader *read, void *context, const wk_report *report);
