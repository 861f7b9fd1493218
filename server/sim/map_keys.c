#include "sim/map_keys.h"

#include "entity/keys.h"
#include <stdio.h>

// A map made for another game has the same unknown name hundreds of times.
static void warn_once(wk_world *world, const wk_error *finding) {
    if (wk_first_time(world, finding->text + finding->cause))
        wk_note_error(world->report, WK_WARNING, finding);
}

static bool set_key(wk_entity *entity, const wk_map_entity *source, const wk_map_pair *pair, wk_where where,
                    wk_error *err) {
    wk_error finding;
    const wk_key_verdict verdict = wk_read_map_key(entity, source, pair, &entity->world->strings, where, &finding);
    if (verdict == WK_KEY_UNKNOWN || verdict == WK_KEY_DOUBTFUL)
        warn_once(entity->world, &finding);
    else if (verdict == WK_KEY_FATAL && err)
        *err = finding;
    return verdict != WK_KEY_FATAL;
}

void wk_bind_to_map(wk_entity *entity, const wk_level *level, int index) {
    const bool keeps_brushes = entity->map_index < 0 || (entity->model && entity->model[0] == '*');
    entity->map_index = index;
    entity->map_line = level->map->entities[index].line;
    if (index > 0 && keeps_brushes && wk_level_model(level, index)) {
        char name[16];
        snprintf(name, sizeof name, "*%d", index);
        entity->model = wk_string(entity->world, name);
    }
}

bool wk_draft_from_map(wk_world *world, const wk_level *level, int index, wk_entity **draft, wk_error *err) {
    const wk_map_entity *source = &level->map->entities[index];
    const wk_class_info *info = wk_class_find(world->classes, source->classname);
    *draft = nullptr;
    if (!info) {
        wk_error finding;
        wk_describe_unknown_class(world->classes, source->classname, (wk_where){level->map->name, source->line},
                                  &finding);
        warn_once(world, &finding);
        return true;
    }
    wk_entity *entity = wk_entity_draft(world, info);
    for (const wk_map_pair *pair = source->pairs; pair < source->pairs + source->pair_count; pair++)
        if (!set_key(entity, source, pair, (wk_where){level->map->name, pair->line}, err)) {
            wk_entity_discard(entity);
            return false;
        }
    if (entity->model[0] == '*')
        entity->model = ""; // A number from a compiled map, which means nothing here.
    wk_bind_to_map(entity, level, index);
    const wk_brush_model *brushes = index > 0 ? wk_level_model(level, index) : nullptr;
    if (brushes) {
        entity->mins = brushes->bounds.min;
        entity->maxs = brushes->bounds.max;
        entity->origin = brushes->has_pivot ? brushes->pivot : entity->origin;
    }
    *draft = entity;
    return true;
}

static void resolve_references(wk_entity *entity, const wk_map_entity *source) {
    wk_world *world = entity->world;
    for (const wk_field *field = entity->cls->fields + wk_builtin_count; field->name; field++) {
        if (field->type != WK_TYPE_ENTITY || !wk_is_map_key(field) || wk_peek(world, wk_field_get(entity, field).id))
            continue;
        const char *name = wk_map_value(source, field->name);
        const wk_entity *named = wk_find(world, name);
        if (named)
            wk_field_set(entity, field, (wk_value){.id = named->id});
        else if (*name)
            wk_warn(world, entity, "%s: nothing is called \"%s\"", field->name, name);
    }
}

void wk_resolve_references(wk_world *world) {
    for (size_t i = 0; i < world->stage.spawned.count; i++) {
        wk_entity *entity = wk_get(world, world->stage.spawned.items[i]);
        if (entity)
            resolve_references(entity, &world->stage.level->map->entities[i]);
    }
}
