#include "world/visible.h"

// Comparisons of a piece with a brush. Real levels use under 20 a side. Once they run out sides are kept whole,
// so that thousands of brushes in one heap cannot take time that grows with their square.
enum { WORK_AT_START = 200000, WORK_PER_SIDE = 64 };

typedef WK_ARRAY(wk_polygon) polygons;

typedef struct {
    const wk_brush *brushes;
    wk_tree tree;
    wk_arena scratch;
    int64_t work;
    const wk_brush *brush;
    const wk_brush_side *side;
    polygons waiting, kept;
} cutter;

static bool is_liquid(const wk_brush *brush) {
    return brush->fill & WK_FILL_LIQUID;
}

static bool is_glass(const wk_brush *brush) {
    return brush->sides[0].surface.opacity < 1;
}

// True if what is inside `other`, or against it, is never seen.
static bool buries(const wk_brush *other, const wk_brush *brush) {
    if (is_liquid(other))
        return is_liquid(brush);
    return (other->opaque && other->use != WK_BRUSH_ILLUSION) || (is_glass(other) && is_glass(brush));
}

static int rank_of(const wk_brush *brush) {
    return is_liquid(brush) ? 0 : !brush->opaque ? 1 : 2 + (int)brush->use;
}

// Of two sides in one place, one is drawn. Between equals it is the later, as in the compilers.
static bool outranks(const wk_brush *other, const wk_brush *brush) {
    return rank_of(other) != rank_of(brush) ? rank_of(other) > rank_of(brush) : other > brush;
}

static bool may_cover(const cutter *c, const wk_brush *other, wk_polygon piece, bool rivals_only) {
    const wk_brush_side *rival = nullptr;
    for (const wk_brush_side *side = other->sides; side < other->sides + other->side_count; side++) {
        const wk_side where = wk_polygon_side(piece, &side->plane);
        if (where == WK_SIDE_FRONT)
            return false;
        const double facing = wk_ddot(side->plane.normal, c->side->plane.normal);
        if (where == WK_SIDE_ON && fabs(facing) < 0.99)
            return false;
        if (where == WK_SIDE_ON && facing > 0)
            rival = side;
    }
    return rival ? rival->surface.drawn && outranks(other, c->brush) : !rivals_only && buries(other, c->brush);
}

// Puts what is left of the piece back to wait, unless the brush turns out not to cover any of it.
static bool subtract(cutter *c, wk_polygon piece, const wk_brush *other) {
    const size_t before = c->waiting.count;
    for (int i = 0; i < other->side_count && piece.count > 0; i++) {
        wk_polygon outside;
        piece = wk_polygon_split(&c->scratch, piece, &other->sides[i].plane, &outside);
        if (outside.count > 0)
            WK_PUSH(c->waiting, outside);
    }
    if (piece.count == 0)
        c->waiting.count = before;
    return piece.count > 0;
}

static bool cut_piece(cutter *c, wk_polygon piece, bool rivals_only) {
    wk_tree_walk walk;
    wk_tree_start(&walk, c->tree, wk_ray_of(wk_box_grow(wk_polygon_bounds(piece), 0.05f), wk_vec(0, 0, 0)));
    for (int index; c->work > 0 && (index = wk_tree_next(&walk, 0)) >= 0; c->work--) {
        const wk_brush *other = &c->brushes[index];
        if (other != c->brush && may_cover(c, other, piece, rivals_only) && subtract(c, piece, other)) {
            c->work -= other->side_count;
            return true;
        }
    }
    return false;
}

static void cut_polygon(cutter *c, wk_polygon polygon, bool rivals_only) {
    c->kept.count = 0;
    if (polygon.count >= 3)
        WK_PUSH(c->waiting, polygon);
    while (c->waiting.count > 0) {
        const wk_polygon piece = c->waiting.items[--c->waiting.count];
        if (!cut_piece(c, piece, rivals_only))
            WK_PUSH(c->kept, piece);
    }
}

static void cut_side(cutter *c, bool may_overlap) {
    wk_arena_reset(&c->scratch);
    cut_polygon(c, c->side->polygon, false);
    if (c->work <= 0) {
        c->kept.count = 0;
        WK_PUSH(c->kept, c->side->polygon);
    } else if (c->kept.count > 1 && may_overlap && c->brush->opaque) {
        // A floor with pillars on it is one polygon again; the depth buffer hides what is under them.
        cut_polygon(c, wk_polygon_around(&c->scratch, c->kept.items, c->kept.count, c->side->plane.normal), true);
    }
}

wk_visible_parts wk_find_visible(const wk_brush *brushes, size_t count, wk_tree tree, bool may_overlap,
                                 wk_arena *memory) {
    wk_visible_parts parts = {};
    cutter c = {.brushes = brushes, .tree = tree, .work = WORK_AT_START};
    for (size_t i = 0; i < count; i++)
        c.work += (int64_t)brushes[i].side_count * WORK_PER_SIDE;
    for (c.brush = brushes; count > 0 && c.brush < brushes + count; c.brush++) {
        for (c.side = c.brush->sides; c.side < c.brush->sides + c.brush->side_count; c.side++) {
            if (!c.side->surface.drawn)
                continue;
            cut_side(&c, may_overlap);
            WK_EACH (piece, c.kept)
                WK_PUSH(parts, (wk_visible_part){wk_polygon_copy(memory, *piece), c.side});
        }
    }
    WK_RELEASE(c.waiting);
    WK_RELEASE(c.kept);
    wk_arena_free(&c.scratch);
    return parts;
}
