// The statistics of units and buildings. Each section of the INI file becomes an entity, which clients are sent for
// their menus.
#include "game/outpost/outpost.h"

void wk_outpost_load_types(wk_world *world) {
    if (wk_find_by_class(world, "outpost_type").count == 0)
        wk_spawn_from_ini(world, wk_outpost_stats_file(world), "outpost_type");
}

wk_entity *wk_outpost_find_type(wk_world *world, const char *classname) {
    WK_FOR (type, wk_find_by_name(world, classname))
        if (wk_data(type, &wk_outpost_type_class))
            return type;
    return nullptr;
}

const wk_outpost_type *wk_outpost_stats(wk_world *world, wk_id type) {
    static const wk_outpost_type none = {"", "", "", "", .seconds = 1, .max_health = 100, .speed = 100};
    const wk_outpost_type *stats = wk_data(wk_get(world, type), &wk_outpost_type_class);
    return stats ? stats : &none;
}

// The size and the model are the class's, so that the editor shows them.
static void type_spawn(wk_entity *self) {
    wk_outpost_type *type = self->data;
    wk_entity *sample = wk_create(self->world, self->targetname, self->origin);
    type->makes = self->targetname;
    if (!sample) {
        wk_remove(self);
        return;
    }
    type->look = sample->model;
    type->size = wk_sub(sample->maxs, sample->mins);
    wk_remove(sample);
}

#define FIGURE(member, flags, ...) WK_FIELD(wk_outpost_type, member, flags, __VA_ARGS__)

const wk_class wk_outpost_type_class = {
    .name = "outpost_type",
    .help = "The statistics of one kind of Outpost unit or building",
    .size = sizeof(wk_outpost_type),
    .flags = WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_GLOBAL,
    .spawn = type_spawn,
    .fields = WK_FIELDS(FIGURE(makes, WK_NET, .help = "The class that it describes"),
                        FIGURE(look, WK_NET, .kind = WK_KIND_MODEL, .help = "That class's model"),
                        FIGURE(size, WK_NET, .help = "That class's width, depth and height"),
                        FIGURE(label, WK_NET, .max = 32, .help = "Its name for players"),
                        FIGURE(maker, WK_NET, .help = "The class that trains or builds it"),
                        FIGURE(slot, WK_NET, .max = 99, .help = "Its place in the maker's menu"),
                        FIGURE(cost, WK_NET, .max = 1e6, .help = "In minerals"),
                        FIGURE(seconds, WK_NET, .init = "10", .min = 0.1, .max = 3600, .help = "To train or build"),
                        FIGURE(max_health, WK_NET, .init = "100", .min = 1, .max = 1e6, .help = "When whole"),
                        FIGURE(speed, 0, .init = "100", .max = 4000, .help = "Units a second"),
                        FIGURE(weapon, 0, .choices = WK_CHOICES({0, "Bullet"}, {1, "Laser"}, {2, "Shell"}, {3, "Tool"}),
                               .help = "How its shots look"),
                        FIGURE(damage, 0, .max = 1e6, .help = "Of each shot; 0 is unarmed"),
                        FIGURE(range, 0, .max = 8192, .help = "To the edge of its target"),
                        FIGURE(reload, 0, .init = "1", .min = 0.05, .max = 3600, .help = "Seconds between shots"),
                        FIGURE(splash, 0, .max = 2048, .help = "How far from its target a shot does half damage"),
                        FIGURE(cargo, 0, .max = 1e6, .help = "Minerals that it carries; 0 if it is not a worker"),
                        FIGURE(mining_seconds, 0, .init = "3", .max = 3600, .help = "To fill up")),
};
