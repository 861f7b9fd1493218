#include "world/level.h"

#include "base/table.h"
#include "base/text.h"
#include "world/grouping.h"
#include "world/hulls.h"
#include "world/quake.h"
#include "world/seams.h"
#include "world/shadow_casters.h"

typedef struct {
    wk_level *level;
    wk_arena *memory; ///< The map's, which lasts as long as the level.
    const wk_report *report;
    wk_table texture_numbers;
    WK_ARRAY(wk_level_texture) textures;
    WK_ARRAY(wk_brush_model) models;
    WK_ARRAY(wk_brush) casters;
    wk_arena brush_memory, scratch;
    // The model being built.
    WK_ARRAY(wk_brush) brushes;
    wk_box origin_brushes;
} builder;

static int shadow_of(const wk_map_entity *entity) {
    const double shadow = wk_map_number(entity, "_shadow", 0);
    return (shadow > 0) - (shadow < 0);
}

static void add_brushes(builder *b, const wk_map_entity *entity, wk_brush_use use) {
    const size_t first = b->brushes.count;
    for (int i = 0; i < entity->brush_count; i++) {
        wk_brush brush;
        wk_error err;
        if (!wk_brush_make(&brush, &entity->brushes[i], use, &b->brush_memory, &b->scratch, &err))
            wk_note(b->report, WK_WARNING, (wk_where){b->level->map->name, entity->brushes[i].line},
                    "this brush %s, and is left out", err.text);
        else if (brush.role == WK_ROLE_ORIGIN)
            b->origin_brushes = wk_box_union(b->origin_brushes, brush.bounds);
        else if (brush.role == WK_ROLE_PLAIN)
            WK_PUSH(b->brushes, brush);
    }
    for (size_t i = first; i < b->brushes.count; i++)
        b->brushes.items[i].shadow = shadow_of(entity);
}

static int texture_index(builder *b, const wk_map_side *side) {
    wk_table_entry *entry = wk_table_insert(&b->texture_numbers, side->texture);
    if (entry->number == 0) {
        WK_PUSH(b->textures, (wk_level_texture){side->texture, side->line});
        entry->number = b->textures.count;
    }
    return (int)entry->number - 1;
}

static wk_face face_on(builder *b, const wk_brush_side *side, wk_vec3 pivot) {
    wk_face face = {.normal = wk_narrow(side->plane.normal),
                    .distance = (float)side->plane.distance,
                    .texture = texture_index(b, side->source),
                    .kind = side->surface.kind,
                    .opacity = side->surface.opacity,
                    .line = side->source->line};
    wk_project_texture(side->source, side->plane.normal, wk_widen(pivot), &face);
    return face;
}

static void add_faces(builder *b, wk_brush_model *model) {
    wk_visible_parts parts =
        wk_find_visible(b->brushes.items, b->brushes.count, model->hulls->tree, model->entity == 0, &b->brush_memory);
    wk_face *faces = WK_ARENA_NEW(b->memory, wk_face, parts.count);
    for (size_t i = 0; i < parts.count; i++)
        faces[i] = face_on(b, parts.items[i].side, model->pivot);
    wk_sew_faces(parts.items, parts.count, faces, b->memory);
    for (size_t i = 0; i < parts.count; i++)
        if (faces[i].triangle_count > 0)
            faces[model->face_count++] = faces[i];
    model->faces = faces;
    WK_RELEASE(parts);
}

static void gather_casters(builder *b, int entity) {
    WK_EACH (brush, b->brushes) {
        if (!brush->opaque || brush->shadow < (entity != 0))
            continue;
        // An entity's sides are about to be moved to its pivot.
        wk_brush caster = *brush;
        if (entity != 0)
            caster.sides =
                wk_arena_copy(&b->brush_memory, brush->sides, (size_t)brush->side_count * sizeof *brush->sides);
        WK_PUSH(b->casters, caster);
    }
}

// Makes a model of the brushes that were added, and gets ready for the next.
static void finish_model(builder *b, int entity) {
    wk_brush_model model = {.entity = entity};
    model.has_pivot = entity != 0 && b->origin_brushes.min.x <= b->origin_brushes.max.x;
    if (model.has_pivot)
        model.pivot = wk_box_center(b->origin_brushes);
    if (b->level->in_play[entity])
        gather_casters(b, entity);
    WK_EACH (brush, b->brushes) {
        wk_brush_move(brush, wk_dscale(wk_widen(model.pivot), -1));
        model.bounds = brush == b->brushes.items ? brush->bounds : wk_box_union(model.bounds, brush->bounds);
    }
    model.hulls = wk_hulls_build(b->brushes.items, b->brushes.count, b->memory);
    add_faces(b, &model);
    WK_PUSH(b->models, model);
    b->brushes.count = 0;
    b->origin_brushes = wk_empty_box();
}

static void build_models(builder *b) {
    const wk_map *map = b->level->map;
    bool *omitted = wk_find_omitted(map), *spawns = WK_ARENA_NEW(b->memory, bool, (size_t)map->entity_count);
    for (int i = 0; i < map->entity_count; i++) {
        wk_brush_use use;
        const bool joins = wk_joins_world(&map->entities[i], &use);
        if (joins && !omitted[i])
            add_brushes(b, &map->entities[i], use);
        spawns[i] = i == 0 || (!joins && !omitted[i]);
    }
    b->level->spawns = spawns;
    b->level->in_play = wk_choose_game(b->level, b->memory);
    finish_model(b, 0);
    for (int i = 1; i < map->entity_count; i++) {
        if (spawns[i] && map->entities[i].brush_count > 0) {
            add_brushes(b, &map->entities[i], WK_BRUSH_STRUCTURE);
            finish_model(b, i);
        }
    }
    free(omitted);
}

wk_level *wk_level_load(const char *name, const void *text, size_t size, const wk_report *report, wk_error *err) {
    wk_map *map = wk_map_parse(name, text, size, report, err);
    if (!map)
        return nullptr;
    wk_level *level = WK_NEW(wk_level, 1);
    level->map = map;
    level->hash = wk_hash_of(text, size);
    level->for_quake = wk_is_for_quake(map);
    // Quake's doorways can be too low for Half-Life's player, and its starts are nearer the floor.
    level->stature = level->for_quake ? (wk_stature){16, 56, 46, 36, 28, 24} : (wk_stature){16, 72, 64, 36, 30, 36};

    builder b = {level, &map->memory, report, .texture_numbers.ignore_case = true, .origin_brushes = wk_empty_box()};
    build_models(&b);
    level->shadow_casters = wk_shadow_casters_build(b.casters.items, b.casters.count, b.memory);
    level->models = b.models.items;
    level->model_count = (int)b.models.count;
    level->textures = b.textures.items;
    level->texture_count = (int)b.textures.count;
    wk_table_free(&b.texture_numbers);
    WK_RELEASE(b.brushes);
    WK_RELEASE(b.casters);
    wk_arena_free(&b.brush_memory);
    wk_arena_free(&b.scratch);
    return level;
}

void wk_level_free(wk_level *level) {
    if (!level)
        return;
    for (int i = 0; i < level->terrain_count; i++)
        wk_terrain_free((wk_terrain *)&level->terrains[i]);
    free((void *)level->terrains);
    free((void *)level->models);
    free((void *)level->textures);
    wk_map_free((wk_map *)level->map);
    free(level);
}

static int compare_to_model(const void *entity, const void *model) {
    const int wanted = *(const int *)entity, found = ((const wk_brush_model *)model)->entity;
    return (wanted > found) - (wanted < found);
}

const wk_brush_model *wk_level_model(const wk_level *level, int entity) {
    return bsearch(&entity, level->models, (size_t)level->model_count, sizeof *level->models, compare_to_model);
}
