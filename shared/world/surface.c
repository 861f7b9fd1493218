#include "world/surface.h"

#include "base/files.h"
#include "base/text.h"

enum {
    Q2_WINDOW = 0x2,
    Q2_AUX = 0x4,
    Q2_LAVA = 0x8,
    Q2_SLIME = 0x10,
    Q2_WATER = 0x20,
    Q2_MIST = 0x40,
    Q2_PLAYER_CLIP = 0x10000,
    Q2_MONSTER_CLIP = 0x20000,
    Q2_CURRENT = 0x40000,
    Q2_ORIGIN = 0x1000000,
    Q2_LADDER = 0x20000000,
};
enum { Q2_SKY = 0x4, Q2_THIRD = 0x10, Q2_TWO_THIRDS = 0x20, Q2_NO_DRAW = 0x80, Q2_HINT = 0x100, Q2_SKIP = 0x200 };

static const struct {
    const char *name;
    wk_surface surface;
} unseen[] = {
    {"skip", {}},
    {"null", {}},
    {"bevel", {}},
    {"caulk", {}},
    {"nodraw", {}},
    {"trigger", {}},
    {"{trigger", {}},
    {"aaatrigger", {}},
    {"clip", {.fill = WK_FILL_CLIP}},
    {"playerclip", {.fill = WK_FILL_CLIP}},
    {"contentwater", {.fill = WK_FILL_WATER}},
    {"hint", {.role = WK_ROLE_HINT}},
    {"hintskip", {.role = WK_ROLE_HINT}},
    {"origin", {.role = WK_ROLE_ORIGIN}},
};

static uint32_t liquid_fill(const char *name) {
    static const char *const currents[] = {"cur_0", "cur_90", "cur_180", "cur_270", "cur_up", "cur_dwn"};
    for (size_t i = 0; i < WK_COUNT(currents); i++)
        if (wk_starts_with(name, currents[i]))
            return WK_FILL_WATER | (uint32_t)WK_FILL_CURRENT << i;
    return wk_starts_with(name, "lava") ? WK_FILL_LAVA : wk_starts_with(name, "slime") ? WK_FILL_SLIME : WK_FILL_WATER;
}

static wk_surface surface_by_name(const char *name) {
    for (size_t i = 0; i < WK_COUNT(unseen); i++)
        if (wk_lower(name[0]) == unseen[i].name[0] && wk_same(name, unseen[i].name))
            return unseen[i].surface;
    if (name[0] == '*' || name[0] == '!')
        return (wk_surface){
            .drawn = !wk_ends_with(name, "skip"), .kind = WK_FACE_LIQUID, .fill = liquid_fill(name + 1)};
    if (wk_starts_with(name, "sky"))
        return (wk_surface){.drawn = true, .kind = WK_FACE_SKY, .fill = WK_FILL_SOLID | WK_FILL_SKY};
    return (wk_surface){.drawn = true, .kind = name[0] == '{' ? WK_FACE_MASKED : WK_FACE_OPAQUE, .fill = WK_FILL_SOLID};
}

static void apply_quake2_contents(wk_surface *surface, uint32_t contents) {
    if (contents & (Q2_LAVA | Q2_SLIME | Q2_WATER)) {
        surface->kind = WK_FACE_LIQUID;
        surface->fill = contents & Q2_LAVA ? WK_FILL_LAVA : contents & Q2_SLIME ? WK_FILL_SLIME : WK_FILL_WATER;
        surface->fill |= (contents / Q2_CURRENT & 63) * WK_FILL_CURRENT;
    } else if (contents & (Q2_PLAYER_CLIP | Q2_MONSTER_CLIP)) {
        surface->drawn = false;
        surface->fill = contents & Q2_PLAYER_CLIP ? WK_FILL_CLIP : WK_FILL_PASSABLE;
    } else if (contents & (Q2_MIST | Q2_AUX) && !(contents & Q2_WINDOW)) {
        surface->fill = WK_FILL_PASSABLE;
    }
    if (contents & Q2_LADDER)
        surface->fill = (surface->fill ? surface->fill : WK_FILL_SOLID) | WK_FILL_LADDER;
    if (contents & Q2_ORIGIN)
        surface->role = WK_ROLE_ORIGIN;
}

static void apply_quake2_flags(wk_surface *surface, uint32_t flags) {
    surface->opacity = flags & Q2_THIRD ? 1.0f / 3 : flags & Q2_TWO_THIRDS ? 2.0f / 3 : 1;
    if (flags & (Q2_NO_DRAW | Q2_SKIP) && !(flags & Q2_SKY))
        surface->drawn = false;
    if (flags & Q2_HINT)
        surface->role = WK_ROLE_HINT;
}

wk_surface wk_surface_of(const wk_map_side *side) {
    const char *name = wk_path_name(side->texture);
    // Only a bare name: in a folder, as in Quake 2, "water" is as likely to be a wall.
    const bool xash_water = name == side->texture && wk_starts_with(name, "water");
    wk_surface surface = surface_by_name(side->flags & Q2_SKY ? "sky" : xash_water ? "!" : name);
    apply_quake2_contents(&surface, side->contents);
    apply_quake2_flags(&surface, side->flags);
    return surface;
}

// The Standard format projects along the nearest axis, preferring Z, then X.
static wk_dvec paraxial_axis(wk_dvec normal, double degrees, int which) {
    const double tie = 1e-9, x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z);
    const bool floor = z + tie >= x && z + tie >= y;
    const wk_dvec first = wk_unit_axis(!floor && x + tie >= y ? 1 : 0), second = wk_unit_axis(floor ? 1 : 2);
    const double radians = degrees * (M_PI / 180), sine = sin(radians), cosine = cos(radians);
    return wk_dalong(wk_dscale(first, which ? sine : cosine), second, which ? -cosine : sine);
}

static wk_projection project(const wk_map_side *side, wk_dvec normal, wk_dvec pivot, int which) {
    const double *given = side->axes[which];
    const wk_dvec direction =
        side->has_axes ? (wk_dvec){given[0], given[1], given[2]} : paraxial_axis(normal, side->rotation, which);
    const wk_dvec axis = wk_dscale(direction, fabs(side->scale[which]) < 1e-6 ? 1 : 1 / side->scale[which]);
    return (wk_projection){wk_narrow(axis), (float)(side->offset[which] + wk_ddot(axis, pivot))};
}

void wk_project_texture(const wk_map_side *side, wk_dvec normal, wk_dvec pivot, wk_face *face) {
    face->u = project(side, normal, pivot, 0);
    face->v = project(side, normal, pivot, 1);
}
