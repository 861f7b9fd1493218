#include "world/map.h"

#include "base/text.h"
#include "world/map_text.h"

typedef struct {
    wk_map_text text;
    const wk_report *report;
    const char *last_texture;
    int brush_count;
    WK_ARRAY(wk_map_entity) entities;
    // Those of the entity and of the brush being read.
    WK_ARRAY(wk_map_pair) pairs;
    WK_ARRAY(wk_map_brush) brushes;
    WK_ARRAY(wk_map_side) sides;
} parser;

#define KEEP(p, array) \
    ((array).count ? wk_arena_copy((p)->text.memory, (array).items, (array).count * sizeof(*(array).items)) : nullptr)

static bool past_limit(parser *p, int limit, const char *things) {
    return wk_fail(p->text.err, p->text.where, "more than the limit of %d %s", limit, things);
}

static bool read_projection(wk_map_text *text, wk_map_side *side) {
    side->has_axes = wk_map_peek(text) == '[';
    for (int i = 0; i < 2; i++) {
        if (side->has_axes && !(wk_map_expect(text, '[') && wk_map_read_numbers(text, side->axes[i], 3)))
            return false;
        if (!wk_map_read_numbers(text, &side->offset[i], 1) || (side->has_axes && !wk_map_expect(text, ']')))
            return false;
    }
    return wk_map_read_numbers(text, &side->rotation, 1) && wk_map_read_numbers(text, side->scale, 2);
}

// Quake 2 adds contents, flags and a value; Hexen 2 adds one number, and Daikatana a colour too.
static bool read_extras(wk_map_text *text, wk_map_side *side) {
    double extras[6];
    int count = 0;
    while (count < (int)WK_COUNT(extras) && !wk_map_line_ends(text) && !strchr("(}", wk_map_peek(text)))
        if (!wk_map_read_numbers(text, &extras[count++], 1))
            return false;
    if (count >= 3) {
        side->contents = (uint32_t)(int64_t)extras[0];
        side->flags = (uint32_t)(int64_t)extras[1];
    }
    return true;
}

static bool read_side(parser *p) {
    wk_map_text *text = &p->text;
    if (p->sides.count == WK_MAP_MAX_SIDES)
        return past_limit(p, WK_MAP_MAX_SIDES, "faces in a brush");
    wk_map_side side = {.line = text->where.line};
    for (int i = 0; i < 3; i++)
        if (!wk_map_expect(text, '(') || !wk_map_read_numbers(text, side.points[i], 3) || !wk_map_expect(text, ')'))
            return false;
    side.texture = p->last_texture = wk_map_read_word(text, p->last_texture);
    if (!side.texture || !read_projection(text, &side) || !read_extras(text, &side))
        return false;
    WK_PUSH(p->sides, side);
    return true;
}

static bool skip_unsupported(parser *p) {
    const wk_where where = p->text.where;
    const char *kind = wk_map_read_word(&p->text, nullptr);
    if (!kind)
        return false;
    if (wk_map_peek(&p->text) != '{')
        return wk_fail(p->text.err, where, "expected a face, got \"%.40s\"", kind);
    wk_note(p->report, WK_WARNING, where, "%.40s is not supported, and is skipped", kind);
    return wk_map_skip_block(&p->text);
}

static bool read_brush(parser *p) {
    const int line = p->text.where.line;
    const char first = wk_lower(wk_map_peek(&p->text));
    if (first >= 'a' && first <= 'z')
        return skip_unsupported(p);
    if (p->brush_count++ == WK_MAP_MAX_BRUSHES)
        return past_limit(p, WK_MAP_MAX_BRUSHES, "brushes");
    p->sides.count = 0;
    while (wk_map_peek(&p->text) == '(')
        if (!read_side(p))
            return false;
    if (!wk_map_accept(&p->text, '}'))
        return wk_map_unexpected(&p->text, "a face or \"}\"");
    WK_PUSH(p->brushes, (wk_map_brush){.sides = KEEP(p, p->sides), .side_count = (int)p->sides.count, .line = line});
    return true;
}

static bool read_pair(parser *p) {
    if (p->pairs.count == WK_MAP_MAX_PAIRS)
        return past_limit(p, WK_MAP_MAX_PAIRS, "keys in an entity");
    const wk_where where = p->text.where;
    const char *key = wk_map_read_string(&p->text);
    if (!key)
        return false;
    if (wk_map_line_ends(&p->text))
        return wk_fail(p->text.err, where, "the key \"%.40s\" has no value", key);
    const char *value = wk_map_read_string(&p->text);
    if (value)
        WK_PUSH(p->pairs, (wk_map_pair){.key = key, .value = value, .line = where.line});
    return value != nullptr;
}

static bool read_entity_part(parser *p, int entity_line) {
    const char next = wk_map_peek(&p->text);
    if (next == '"')
        return read_pair(p);
    if (next == '\0')
        return wk_fail(p->text.err, (wk_where){p->text.where.file, entity_line}, "the file ends inside this entity");
    return wk_map_accept(&p->text, '{') ? read_brush(p) : wk_map_unexpected(&p->text, "a key, a brush or \"}\"");
}

static bool read_entity(parser *p) {
    if (p->entities.count == WK_MAP_MAX_ENTITIES)
        return past_limit(p, WK_MAP_MAX_ENTITIES, "entities");
    if (!wk_map_expect(&p->text, '{'))
        return false;
    wk_map_entity entity = {.line = p->text.where.line};
    p->pairs.count = p->brushes.count = 0;
    while (!wk_map_accept(&p->text, '}'))
        if (!read_entity_part(p, entity.line))
            return false;
    entity.pairs = KEEP(p, p->pairs);
    entity.pair_count = (int)p->pairs.count;
    entity.brushes = KEEP(p, p->brushes);
    entity.brush_count = (int)p->brushes.count;
    entity.classname = wk_map_value(&entity, "classname");
    WK_PUSH(p->entities, entity);
    return true;
}

static bool read_entities(parser *p) {
    while (wk_map_peek(&p->text))
        if (!read_entity(p))
            return false;
    const char *file = p->text.where.file;
    if (p->entities.count == 0)
        return wk_fail(p->text.err, (wk_where){file, 1}, "the map is empty: it needs at least a worldspawn");
    if (!wk_same(p->entities.items[0].classname, "worldspawn"))
        return wk_fail(p->text.err, (wk_where){file, p->entities.items[0].line}, "the first entity is not worldspawn");
    return true;
}

static bool is_map_text(const char *name, const void *text, size_t size, wk_error *err) {
    if (size > WK_MAP_MAX_BYTES)
        return wk_fail(err, WK_IN_FILE(name), "larger than the limit of %d MiB", WK_MAP_MAX_BYTES >> 20);
    if (size > 0 && memchr(text, 0, size))
        return wk_fail(err, WK_IN_FILE(name), "holds zero bytes, so it is not a .map; save UTF-16 text as UTF-8");
    return true;
}

wk_map *wk_map_parse(const char *name, const void *text, size_t size, const wk_report *report, wk_error *err) {
    if (!is_map_text(name, text, size, err))
        return nullptr;
    wk_map *map = WK_NEW(wk_map, 1);
    map->name = wk_arena_text(&map->memory, name);
    char *terminated = wk_copy(size ? text : "", size);
    parser p = {.text = {wk_skip_bom(terminated), {map->name, 1}, &map->memory, err}, .report = report};
    if (read_entities(&p)) {
        map->entities = KEEP(&p, p.entities);
        map->entity_count = (int)p.entities.count;
        map->brush_count = p.brush_count;
    } else {
        wk_map_free(map);
        map = nullptr;
    }
    WK_RELEASE(p.entities);
    WK_RELEASE(p.pairs);
    WK_RELEASE(p.brushes);
    WK_RELEASE(p.sides);
    free(terminated);
    return map;
}

void wk_map_free(wk_map *map) {
    if (map)
        wk_arena_free(&map->memory);
    free(map);
}

const wk_map_pair *wk_map_find(const wk_map_entity *entity, const char *key) {
    for (int i = entity->pair_count - 1; i >= 0; i--)
        if (wk_same(entity->pairs[i].key, key))
            return &entity->pairs[i];
    return nullptr;
}

const char *wk_map_value(const wk_map_entity *entity, const char *key) {
    const wk_map_pair *pair = wk_map_find(entity, key);
    return pair ? pair->value : "";
}

double wk_map_number(const wk_map_entity *entity, const char *key, double fallback) {
    double value;
    return wk_parse_numbers(wk_map_value(entity, key), &value, 1) ? value : fallback;
}
