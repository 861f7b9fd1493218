// Checking an entity against the class tables, with the judgement that loading it would use.
#include "base/text.h"
#include "check/checker.h"
#include "entity/keys.h"

static bool can_be_fired(const wk_class_info *info) {
    while (info && !info->declaration->use)
        info = info->base;
    return info;
}

static void check_pair(wk_checker *checker, int index, wk_entity *entity, const wk_map_pair *pair) {
    const wk_map_entity *source = &checker->stage.level->map->entities[index];
    wk_error finding;
    const wk_key_verdict verdict =
        wk_read_map_key(entity, source, pair, &checker->strings, wk_checker_at(checker, pair->line), &finding);
    if (verdict != WK_KEY_FINE)
        wk_note_error(&checker->report, verdict == WK_KEY_FATAL ? WK_ERROR : WK_WARNING, &finding);
    if (entity->cls->flags & WK_CLASS_ANY_KEYS && !wk_field_find(entity->cls->fields, pair->key))
        wk_check_add_managed_link(checker, index, pair);
}

/// An animated sky has a set of faces for each frame.
static void check_sky(wk_checker *checker, const wk_entity *entity, const char *name, int line) {
    const int frames = (int)wk_get_number(entity, "frames");
    if (frames <= 1)
        wk_check_asset(checker, WK_KIND_SKY, name, line);
    for (int frame = 0; frames > 1 && frame < frames; frame++) {
        char *numbered = wk_format("%s%d", name, frame);
        wk_check_asset(checker, WK_KIND_SKY, numbered, line);
        free(numbered);
    }
}

static void check_field(wk_checker *checker, int index, const wk_entity *entity, const wk_field *field) {
    const wk_map_entity *source = &checker->stage.level->map->entities[index];
    const wk_map_pair *pair = wk_is_map_key(field) ? wk_map_find(source, field->name) : nullptr;
    if (pair && (field->type == WK_TYPE_ENTITY || field->kind == WK_KIND_TARGET)) {
        // What has brushes fires when it is touched or has moved, which breaks a loop.
        const bool relays = can_be_fired(wk_info_of(entity)) && !source->brush_count && entity->delay <= 0;
        wk_check_add_link(checker, index, pair, relays && strcmp(field->name, "target") == 0);
    }
    const char *text = field->type == WK_TYPE_STRING ? wk_field_get(entity, field).string : "";
    const int line = pair ? pair->line : source->line;
    if (field->kind == WK_KIND_NAME)
        wk_check_add_name(checker, text);
    else if (field->kind == WK_KIND_SKY && *text)
        check_sky(checker, entity, text, line);
    else if (strcmp(field->name, "heightmap") != 0) // Loading the terrain has reported that one.
        wk_check_asset(checker, field->kind, text, line);
}

void wk_check_entity(wk_checker *checker, int index) {
    const wk_map_entity *source = &checker->stage.level->map->entities[index];
    const wk_class_info *info = wk_class_find(checker->options->classes, source->classname);
    if (!info) {
        const wk_map_pair *pair = wk_map_find(source, "classname");
        wk_error finding;
        wk_describe_unknown_class(checker->options->classes, source->classname,
                                  wk_checker_at(checker, pair ? pair->line : source->line), &finding);
        wk_note_error(&checker->report, WK_WARNING, &finding);
        return;
    }
    if (index > 0 && info->cls.flags & WK_CLASS_BRUSH && !source->brush_count)
        wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, source->line), "%s has no brushes",
                info->cls.name);
    wk_entity *entity = wk_entity_new(info);
    for (int i = 0; i < source->pair_count; i++)
        check_pair(checker, index, entity, &source->pairs[i]);
    for (const wk_field *field = info->cls.fields; field->name; field++)
        check_field(checker, index, entity, field);
    free(entity);
}
