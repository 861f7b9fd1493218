/// A brush as a convex solid, while a level is being built.
#pragma once

#include "world/surface.h"

/// How a brush came to be in its model. Where two faces lie on each other, the later kind is the one drawn.
typedef enum { WK_BRUSH_ILLUSION, WK_BRUSH_DETAIL, WK_BRUSH_STRUCTURE } wk_brush_use;

typedef struct {
    wk_plane plane;
    wk_polygon polygon;
    wk_surface surface;
    const wk_map_side *source;
} wk_brush_side;

typedef struct {
    wk_brush_side *sides;
    int side_count;
    wk_box bounds;
    wk_surface_role role;
    wk_brush_use use;
    uint32_t fill;
    bool opaque; ///< Something of it is drawn, and nothing can be seen through it.
    int shadow;  ///< Its entity's `_shadow` key: 1 always casts one, -1 never does.
} wk_brush;

/// Fails if the brush encloses nothing or is not closed. `scratch` is reset.
bool wk_brush_make(wk_brush *brush, const wk_map_brush *source, wk_brush_use use, wk_arena *memory, wk_arena *scratch,
                   wk_error *err);
void wk_brush_move(wk_brush *brush, wk_dvec offset);
