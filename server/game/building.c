#include "game/building.h"

#include "game/classes.h"

wk_building *wk_building_of(const wk_entity *entity) {
    return wk_data(entity, &wk_building_class);
}

static void building_spawn(wk_entity *self) {
    const wk_building *b = self->data;
    if (!self->teamcolor.a)
        self->teamcolor = wk_team_color(self->team);
    self->origin.z = wk_terrain_z(self->world, self->origin);
    if (b->footprint.x > 0 && b->footprint.y > 0) {
        self->maxs = wk_vec(b->footprint.x / 2, b->footprint.y / 2, b->footprint.z > 0 ? b->footprint.z : self->maxs.z);
        self->mins = wk_vec(-self->maxs.x, -self->maxs.y, 0);
    }
    self->solid = WK_SOLID_BLOCKS;
}

const wk_class wk_building_class = {
    .name = "building",
    .help = "A team's building. It stands on the terrain, and players cannot walk through it",
    .size = sizeof(wk_building),
    .mins = {-64, -64, 0},
    .maxs = {64, 64, 128},
    .color = {90, 140, 220},
    .spawn = building_spawn,
    .fields = WK_FIELDS(
        WK_INHERIT(team, WK_KEY), WK_INHERIT(teamcolor, WK_KEY), WK_INHERIT(scale, WK_KEY),
        WK_INHERIT(model, WK_KEY, .init = "models/outpost/barracks.lua"),
        WK_FIELD(wk_building, sprite, WK_KEY | WK_NET, .kind = WK_KIND_SPRITE,
                 .help = "Its picture when models are off"),
        WK_FIELD(wk_building, footprint, WK_KEY | WK_NET, .help = "The width, depth and height of its placement box"),
        WK_FIELD(wk_building, progress, WK_KEY | WK_NET, .init = "1", .max = 1, .precision = 1.0f / 128,
                 .help = "How much of it is built"),
        WK_FIELD(wk_building, shadow, WK_KEY | WK_NET, .max = 4096,
                 .help = "The radius of the shadow under it; 0 for none"),
        WK_FIELD(wk_building, kind, WK_NET, .init = "2", .help = "1 for units, 2 for buildings and 3 for resources")),
};
