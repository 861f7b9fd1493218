// Checking an entity against another game's FGD. Real FGDs are loose about types, so this asks for little.
#include "base/text.h"
#include "check/checker.h"

typedef struct {
    const char *type;
    int fewest, most; ///< Numbers.
    const char *expected;
} numeric_type;

static const numeric_type numeric_types[] = {
    {"integer", 1, 1, "a number"},      {"float", 1, 1, "a number"},
    {"flags", 1, 1, "a number"},        {"boolean", 1, 1, "0 or 1"},
    {"color255", 1, 4, "a colour"},     {"color1", 1, 4, "a colour"},
    {"origin", 3, 3, "three numbers"},  {"vector", 3, 3, "three numbers"},
    {"vecline", 3, 3, "three numbers"}, {"angle", 1, 3, "pitch, yaw and roll"},
};

/// Keys that editors write whether or not the FGD has them.
static const wk_fgd_key editors_keys[] = {
    {"classname", "string", ""}, {"origin", "origin", ""},     {"angle", "angle", ""}, {"angles", "angle", ""},
    {"spawnflags", "flags", ""}, {"mapversion", "string", ""}, {"wad", "string", ""},
};

static bool fits(const numeric_type *type, const char *text) {
    double numbers[4];
    for (int count = type->fewest; count <= type->most; count++)
        if (wk_parse_numbers(text, numbers, count))
            return true;
    return text[strspn(text, " \t")] == 0;
}

static bool is_choice(const wk_fgd_key *key, const char *text) {
    double wanted = 0, offered = 0;
    const bool is_number = wk_parse_numbers(text, &wanted, 1);
    for (const char *const *choice = key->choices; *choice; choice++)
        if (wk_same(*choice, text) || (is_number && wk_parse_numbers(*choice, &offered, 1) && offered == wanted))
            return true;
    return !*text || wk_same(text, key->init);
}

static void check_value(wk_checker *checker, const char *classname, const wk_fgd_key *key, const wk_map_pair *pair) {
    const wk_where where = wk_checker_at(checker, pair->line);
    if (key->choices && wk_same(key->type, "choices") && !is_choice(key, pair->value))
        wk_note(&checker->report, WK_WARNING, where, "%s.%s: \"%s\" is not one of its choices", classname, pair->key,
                pair->value);
    for (const numeric_type *type = numeric_types; type < numeric_types + WK_COUNT(numeric_types); type++) {
        // A default that does not fit shows that the type is only a label.
        if (!wk_same(key->type, type->type) || !fits(type, key->init) || fits(type, pair->value))
            continue;
        const char *start = pair->value;
        const bool has_number = wk_scan_number(&start, &(double){}) && !wk_same(key->name, "origin");
        wk_note(&checker->report, has_number ? WK_WARNING : WK_ERROR, where, "%s.%s: expected %s, got \"%s\"",
                classname, pair->key, type->expected, pair->value);
    }
}

/// An FGD does not say what passes a firing on, so go by the names that games give such classes.
static bool is_relay(const wk_map_entity *entity) {
    return !entity->brush_count && wk_ends_with(entity->classname, "_relay") && wk_map_number(entity, "delay", 0) <= 0;
}

static void check_use(wk_checker *checker, int index, const wk_fgd_key *key, const wk_map_pair *pair) {
    const bool is_target = wk_same(key->name, "target");
    if (is_target || wk_same(key->name, "killtarget") || wk_same(key->type, "target_destination"))
        wk_check_add_link(checker, index, pair, is_target && is_relay(&checker->stage.level->map->entities[index]));
    else if (wk_same(key->type, "target_source"))
        wk_check_add_name(checker, pair->value);
    else if (wk_same(key->type, "studio") || wk_same(key->type, "sprite"))
        wk_check_asset(checker, WK_KIND_MODEL, pair->value, pair->line);
    else if (wk_same(key->type, "sky") || wk_same(key->name, "skyname") || wk_same(key->name, "skyset"))
        wk_check_asset(checker, WK_KIND_SKY, pair->value, pair->line);
}

static const wk_table *keys_of(wk_checker *checker, const wk_fgd_class *cls) {
    wk_table_entry *entry = wk_table_insert(&checker->fgd_keys, cls->name);
    if (entry->pointer)
        return entry->pointer;
    wk_table *keys = entry->pointer = WK_ARENA_NEW(&checker->memory, wk_table, 1);
    *keys = wk_fgd_keys(checker->options->fgd, cls);
    for (size_t i = 0; i < WK_COUNT(editors_keys); i++)
        if (!wk_table_find(keys, editors_keys[i].name))
            wk_table_insert(keys, editors_keys[i].name)->pointer = (void *)&editors_keys[i];
    return keys;
}

void wk_check_fgd_entity(wk_checker *checker, int index) {
    const wk_map_entity *source = &checker->stage.level->map->entities[index];
    const wk_table *classes = &checker->options->fgd->classes;
    const wk_fgd_class *cls = wk_table_get(classes, source->classname);
    if (!cls) {
        const wk_map_pair *pair = wk_map_find(source, "classname");
        wk_check_unknown(checker, pair ? pair->line : source->line, "unknown class", source->classname, classes);
        return;
    }
    const wk_table *keys = keys_of(checker, cls);
    char *unknown = wk_format("%s: unknown key", cls->name);
    for (const wk_map_pair *pair = source->pairs; pair < source->pairs + source->pair_count; pair++) {
        const wk_fgd_key *key = wk_table_get(keys, pair->key);
        if (key) {
            check_value(checker, cls->name, key, pair);
            check_use(checker, index, key, pair);
        } else if (wk_same(cls->name, "multi_manager")) {
            wk_check_add_managed_link(checker, index, pair);
        } else if (pair->key[0] != '_') {
            wk_check_unknown(checker, pair->line, unknown, pair->key, keys);
        }
    }
    free(unknown);
}
