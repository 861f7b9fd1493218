#include "sim/map_keys.h"

#include "base/text.h"
#include <stdio.h>

static bool is_key(const wk_field *field) {
    return field && field->flags & (WK_KEY | WK_COMMON_KEY);
}

static void warn_unknown(wk_world *world, wk_where where, const char *what, const char *name, const char *nearest) {
    char *text = wk_format("%s \"%s\"", what, name);
    if (wk_first_time(world, text))
        wk_note(world->report, WK_WARNING, where, nearest ? "%s; did you mean \"%s\"?" : "%s", text, nearest);
    free(text);
}

static void warn_unknown_class(wk_world *world, wk_where where, const char *classname) {
    wk_near_miss miss = {.wanted = classname};
    for (size_t i = 0; i < wk_class_count(world->classes); i++)
        wk_near_miss_offer(&miss, wk_class_at(world->classes, i)->cls.name);
    warn_unknown(world, where, "unknown class", classname, miss.best);
}

static void warn_unknown_key(const wk_entity *entity, wk_where where, const char *key) {
    // Keys that start with an underscore are for editors and compilers.
    if (key[0] == '_' || wk_same(key, "classname") || entity->cls->flags & WK_CLASS_ANY_KEYS)
        return;
    wk_near_miss miss = {.wanted = key};
    for (const wk_field *field = entity->cls->fields; field->name; field++)
        if (is_key(field))
            wk_near_miss_offer(&miss, field->name);
    char *what = wk_format("%s: unknown key", entity->cls->name);
    warn_unknown(entity->world, where, what, key, miss.best);
    free(what);
}

// Quake's spelling: a yaw, or -1 for up and -2 for down.
static bool parse_angle(const char *text, wk_value *value) {
    const wk_field yaw = {.type = WK_TYPE_FLOAT}, angles = {.type = WK_TYPE_ANGLES};
    if (!wk_value_parse(&yaw, text, value))
        return wk_value_parse(&angles, text, value);
    const float number = value->number;
    value->angles = number == -1   ? (wk_angles){.pitch = -90}
                    : number == -2 ? (wk_angles){.pitch = 90}
                                   : (wk_angles){.yaw = number};
    return true;
}

// A value of the wrong form in a key that the class offers is an error. Other games give the remaining built-in keys
// meanings of their own, and have wider ranges, so those only warn.
static bool refuse(wk_entity *entity, const wk_field *field, const wk_map_pair *pair, wk_where where, bool readable,
                   wk_error *err) {
    wk_buffer expected = {0};
    wk_print_expected(&expected, field);
    wk_error cause;
    wk_fail(&cause, where, "%s.%s: expected %s, got \"%s\"", entity->cls->name, pair->key,
            wk_same(pair->key, "angle") ? "a number" : wk_buffer_text(&expected), pair->value);
    wk_buffer_free(&expected);
    const bool fatal = !readable && (field->flags & WK_KEY || wk_same(field->name, "origin"));
    if (!fatal)
        wk_note_error(entity->world->report, WK_WARNING, &cause);
    else if (err)
        *err = cause;
    return !fatal;
}

static bool set_key(wk_entity *entity, const wk_map_entity *source, const wk_map_pair *pair, wk_where where,
                    wk_error *err) {
    const wk_field *field = wk_field_find(entity->cls->fields, pair->key);
    const bool old_angles = !is_key(field) && (wk_same(pair->key, "angle") || wk_same(pair->key, "mangle"));
    if (old_angles && (wk_map_find(source, "angles") || (wk_same(pair->key, "angle") && wk_map_find(source, "mangle"))))
        return true;
    if (old_angles)
        field = wk_field_find(entity->cls->fields, "angles");
    if (!is_key(field)) {
        warn_unknown_key(entity, where, pair->key);
        return true;
    }
    const bool blank = !pair->value[strspn(pair->value, " \t")];
    if (field->type == WK_TYPE_ENTITY || (blank && field->type != WK_TYPE_STRING))
        return true;
    wk_value value = {0};
    if (!(old_angles ? parse_angle(pair->value, &value) : wk_value_parse(field, pair->value, &value)))
        return refuse(entity, field, pair, where, false, err);
    if (field->type == WK_TYPE_STRING)
        value.string = wk_string(entity->world, pair->value);
    if (wk_value_allowed(field, value)) {
        wk_field_set(entity, field, value);
        return true;
    }
    if (!field->choices && (field->type == WK_TYPE_INT || field->type == WK_TYPE_FLOAT))
        wk_field_set_number(entity, field, field->type == WK_TYPE_INT ? value.integer : (double)value.number);
    return refuse(entity, field, pair, where, true, err);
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
    *draft = NULL;
    if (!info) {
        warn_unknown_class(world, (wk_where){level->map->name, source->line}, source->classname);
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
    const wk_brush_model *brushes = index > 0 ? wk_level_model(level, index) : NULL;
    if (brushes) {
        entity->mins = brushes->bounds.min;
        entity->maxs = brushes->bounds.max;
        entity->origin = brushes->has_pivot ? brushes->pivot : entity->origin;
    }
    *draft = entity;
    return true;
}

void wk_resolve_references(wk_entity *entity) {
    wk_world *world = entity->world;
    const wk_map_entity *source = &world->stage.level->map->entities[entity->map_index];
    for (const wk_field *field = entity->cls->fields + wk_builtin_count; field->name; field++) {
        if (field->type != WK_TYPE_ENTITY || !is_key(field) || wk_peek(world, wk_field_get(entity, field).id))
            continue;
        const char *name = wk_map_value(source, field->name);
        const wk_entity *named = wk_find(world, name);
        if (named)
            wk_field_set(entity, field, (wk_value){.id = named->id});
        else if (*name)
            wk_warn(world, entity, "%s: nothing is called \"%s\"", field->name, name);
    }
}
