#include "world/brush.h"

static bool plane_of(const wk_map_side *side, wk_plane *plane) {
    wk_dvec points[3];
    for (int i = 0; i < 3; i++)
        points[i] = (wk_dvec){side->points[i][0], side->points[i][1], side->points[i][2]};
    plane->normal = wk_dcross(wk_dsub(points[0], points[1]), wk_dsub(points[2], points[1]));
    if (!wk_make_unit(&plane->normal))
        return false;
    plane->distance = wk_ddot(plane->normal, points[1]);
    return true;
}

static bool has_plane(const wk_brush *brush, const wk_plane *plane) {
    for (const wk_brush_side *side = brush->sides; side < brush->sides + brush->side_count; side++)
        if (wk_ddot(side->plane.normal, plane->normal) > 1 - 1e-12 &&
            fabs(side->plane.distance - plane->distance) < WK_ON_PLANE)
            return true;
    return false;
}

// Cutting down a huge square leaves errors in the last digits, and most corners are whole numbers.
static double tidy(double coordinate) {
    const double whole = rint(coordinate);
    return fabs(coordinate - whole) < 1e-6 ? whole : coordinate;
}

static wk_polygon polygon_of(const wk_brush *brush, const wk_brush_side *side, wk_arena *scratch) {
    wk_polygon polygon = wk_polygon_on(scratch, &side->plane, 4 * WK_WORLD_EXTENT);
    for (const wk_brush_side *other = brush->sides; other < brush->sides + brush->side_count; other++)
        if (other != side)
            polygon = wk_polygon_split(scratch, polygon, &other->plane, nullptr);
    for (int i = 0; i < polygon.count; i++)
        polygon.points[i] = (wk_dvec){tidy(polygon.points[i].x), tidy(polygon.points[i].y), tidy(polygon.points[i].z)};
    return polygon;
}

static void cut_sides(wk_brush *brush, wk_arena *memory, wk_arena *scratch) {
    for (wk_brush_side *side = brush->sides; side < brush->sides + brush->side_count; side++) {
        wk_arena_reset(scratch);
        side->polygon = wk_polygon_copy(memory, polygon_of(brush, side, scratch));
        brush->bounds = wk_box_union(brush->bounds, wk_polygon_bounds(side->polygon));
    }
    int kept = 0;
    for (int i = 0; i < brush->side_count; i++)
        if (brush->sides[i].polygon.count >= 3)
            brush->sides[kept++] = brush->sides[i];
    brush->side_count = kept;
}

// Sides may disagree. One that is drawn outweighs all that are not, so a clip face does not make a wall a clip brush.
static uint32_t fill_of(const wk_brush *brush) {
    uint32_t fill = WK_FILL_SOLID, ladder = 0;
    int most = 0;
    for (const wk_brush_side *side = brush->sides; side < brush->sides + brush->side_count; side++) {
        int votes = 0;
        for (const wk_brush_side *other = brush->sides; other < brush->sides + brush->side_count; other++)
            if (other->surface.fill == side->surface.fill)
                votes += other->surface.drawn ? WK_MAP_MAX_SIDES : 1;
        if (side->surface.fill && votes > most) {
            most = votes;
            fill = side->surface.fill;
        }
        ladder |= side->surface.fill & WK_FILL_LADDER;
    }
    return fill | ladder;
}

static void classify(wk_brush *brush) {
    bool drawn = false, see_through = false;
    brush->fill = fill_of(brush);
    for (wk_brush_side *side = brush->sides; side < brush->sides + brush->side_count; side++) {
        wk_surface *surface = &side->surface;
        brush->role = WK_MAX(brush->role, surface->role);
        drawn |= surface->drawn;
        see_through |= surface->drawn && (surface->kind == WK_FACE_MASKED || surface->opacity < 1);
        if (surface->kind == WK_FACE_SKY && brush->fill & WK_FILL_SOLID)
            brush->fill |= WK_FILL_SKY;
    }
    brush->opaque = drawn && !see_through && brush->fill & WK_FILL_SOLID;
    if (brush->use == WK_BRUSH_ILLUSION && !(brush->fill & WK_FILL_LIQUID))
        brush->fill = WK_FILL_PASSABLE;
}

bool wk_brush_make(wk_brush *brush, const wk_map_brush *source, wk_brush_use use, wk_arena *memory, wk_arena *scratch,
                   wk_error *err) {
    *brush = (wk_brush){.bounds = wk_empty_box(), .use = use};
    brush->sides = WK_ARENA_NEW(memory, wk_brush_side, (size_t)source->side_count);
    for (int i = 0; i < source->side_count; i++) {
        const wk_map_side *side = &source->sides[i];
        wk_plane plane;
        if (plane_of(side, &plane) && !has_plane(brush, &plane))
            brush->sides[brush->side_count++] = (wk_brush_side){plane, {}, wk_surface_of(side), side};
    }
    cut_sides(brush, memory, scratch);
    const wk_vec3 reach = wk_highest(brush->bounds.max, wk_scale(brush->bounds.min, -1));
    if (brush->side_count > 0 && fmaxf(reach.x, fmaxf(reach.y, reach.z)) > WK_WORLD_EXTENT)
        return wk_fail(err, WK_NOWHERE, "is open on one side or reaches past %d units", WK_WORLD_EXTENT);
    if (brush->side_count < 4)
        return wk_fail(err, WK_NOWHERE, "encloses no space");
    classify(brush);
    return true;
}

void wk_brush_move(wk_brush *brush, wk_dvec offset) {
    brush->bounds = wk_box_move(brush->bounds, wk_narrow(offset));
    for (wk_brush_side *side = brush->sides; side < brush->sides + brush->side_count; side++) {
        side->plane.distance += wk_ddot(side->plane.normal, offset);
        for (int i = 0; i < side->polygon.count; i++)
            side->polygon.points[i] = wk_dalong(side->polygon.points[i], offset, 1);
    }
}
