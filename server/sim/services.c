// The small parts of the server API: fields by name, map keys, time, chance and changing map.
#include "sim/state.h"

bool wk_set_key(wk_entity *self, const char *field, const char *value) {
    const wk_field *row = wk_field_find(self->cls->fields, field);
    if (!row) {
        wk_warn(self->world, self, "there is no field \"%s\"", field);
        return false;
    }
    if (wk_field_parse(self, row, value ? value : "", &self->world->strings)) {
        wk_entity_reindex(self);
        return true;
    }
    wk_buffer expected = {};
    wk_print_expected(&expected, row);
    wk_warn(self->world, self, "%s: expected %s, got \"%s\"", row->name, wk_buffer_text(&expected), value ? value : "");
    wk_buffer_free(&expected);
    return false;
}

bool wk_set_number(wk_entity *self, const char *field, double value) {
    const wk_field *row = wk_field_find(self->cls->fields, field);
    return row && wk_field_set_number(self, row, value);
}

const char *wk_string(wk_world *world, const char *text) {
    return wk_intern(&world->strings, text);
}

static const wk_map_pair *pair_at(const wk_entity *self, int index) {
    const wk_map *map = self->world->stage.level->map;
    if (self->map_index < 0 || self->map_index >= map->entity_count)
        return nullptr;
    const wk_map_entity *source = &map->entities[self->map_index];
    return index >= 0 && index < source->pair_count ? &source->pairs[index] : nullptr;
}

const char *wk_key_name(const wk_entity *self, int index) {
    const wk_map_pair *pair = pair_at(self, index);
    return pair ? wk_string(self->world, pair->key) : nullptr;
}

const char *wk_key_value(const wk_entity *self, int index) {
    const wk_map_pair *pair = pair_at(self, index);
    return pair ? wk_string(self->world, pair->value) : nullptr;
}

double wk_time(const wk_world *world) {
    return world->time;
}

float wk_random(wk_world *world, float low, float high) {
    return wk_rng_between(&world->rng, low, high);
}

int wk_random_int(wk_world *world, int low, int high) {
    const uint64_t choices = high > low ? (uint64_t)((int64_t)high - low) + 1 : 1;
    return (int)(low + (int64_t)((wk_rng_next(&world->rng) >> 32) * choices >> 32));
}

bool wk_map_is_for_quake(const wk_world *world) {
    return world->stage.level->for_quake;
}

void wk_change_map(wk_world *world, const char *map) {
    if (!map || !*map || map[0] == '.' || strpbrk(map, "/\\"))
        wk_warn(world, nullptr, "cannot change to \"%s\": give a map's bare name", map ? map : "");
    else
        world->next_map = wk_string(world, map);
}
