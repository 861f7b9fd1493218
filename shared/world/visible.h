/// Cutting away the parts of brush sides that can never be seen, or that another side lies on.
#pragma once

#include "world/brush.h"
#include "world/tree.h"

typedef struct {
    wk_polygon polygon;
    const wk_brush_side *side;
} wk_visible_part;

typedef WK_ARRAY(wk_visible_part) wk_visible_parts;

/// `tree` holds the brushes' bounds. With `may_overlap`, an opaque part may run on inside another brush where that
/// makes fewer parts; that would show in a model that is drawn see-through. Release the result with WK_RELEASE.
wk_visible_parts wk_find_visible(const wk_brush *brushes, size_t count, wk_tree tree, bool may_overlap,
                                 wk_arena *memory);
