#include "base/text.h"
#include "check/checker.h"
#include "world/sweep.h"

enum { MOST_HINTS = 1000 };

typedef struct {
    wk_severity severity;
    int line;
    size_t order;
    char *text;
} finding;

typedef WK_ARRAY(finding) findings;

static void collect(void *context, wk_severity severity, wk_where where, const char *line) {
    findings *found = context;
    WK_PUSH(*found, (finding){severity, where.line, found->count, wk_copy_text(line)});
}

static int by_line(const void *a, const void *b) {
    const finding *first = a, *second = b;
    return first->line != second->line ? first->line - second->line : first->order < second->order ? -1 : 1;
}

void wk_check_unknown(wk_checker *checker, int line, const char *what, const char *name, const wk_table *known) {
    wk_near_miss miss = {.wanted = name};
    for (size_t i = 0; checker->hints_left && i < known->capacity; i++)
        if (known->slots[i].name)
            wk_near_miss_offer(&miss, known->slots[i].name);
    checker->hints_left -= checker->hints_left > 0;
    wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, line),
            miss.best ? "%s \"%s\"; did you mean \"%s\"?" : "%s \"%s\"", what, name, miss.best);
}

/// Only the body above the origin counts: players are lifted out of a floor that their feet start in.
static void check_start(wk_checker *checker, const wk_map_entity *entity) {
    const wk_level *level = checker->stage.level;
    const wk_map_pair *origin = wk_map_find(entity, "origin");
    double at[3] = {};
    if (!wk_starts_with(entity->classname, "info_player_") || (origin && !wk_parse_numbers(origin->value, at, 3)))
        return;
    const float radius = level->stature.radius - 1, top = level->stature.height - level->stature.start_height - 1;
    const wk_box body = {{-radius, -radius, 1}, {radius, radius, top}};
    const wk_vec3 point = {(float)at[0], (float)at[1], (float)at[2]};
    const bool buried = wk_fill_in(&(wk_space){.level = level}, point, body) & (WK_FILL_SOLID | WK_FILL_CLIP);
    if (buried)
        wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, origin ? origin->line : entity->line),
                "%s: a player who starts here is inside something solid", entity->classname);
}

static void check_level(wk_checker *checker) {
    const wk_level *level = checker->stage.level;
    for (int i = 0; i < level->map->entity_count; i++) {
        if (!level->spawns[i])
            continue;
        const wk_map_entity *entity = &level->map->entities[i];
        wk_check_add_name(checker, wk_map_value(entity, "targetname"));
        (checker->options->fgd ? wk_check_fgd_entity : wk_check_entity)(checker, i);
        check_start(checker, entity);
    }
    wk_check_links(checker);
    wk_check_textures(checker);
}

static void free_checker(wk_checker *checker) {
    for (size_t i = 0; i < checker->fgd_keys.capacity; i++)
        if (checker->fgd_keys.slots[i].name)
            wk_table_free(checker->fgd_keys.slots[i].pointer);
    wk_table_free(&checker->fgd_keys);
    wk_table_free(&checker->names);
    wk_table_free(&checker->assets);
    WK_RELEASE(checker->links);
    wk_strings_free(&checker->strings);
    wk_arena_free(&checker->memory);
    wk_stage_free(&checker->stage);
}

bool wk_check_map(const char *path, const wk_check_options *options, const wk_report *report) {
    findings found = {};
    wk_checker checker = {
        .options = options, .report = {collect, &found}, .assets.ignore_case = true, .hints_left = MOST_HINTS};
    wk_error err;
    if (wk_stage_load(&checker.stage, path, nullptr, options->folders, &checker.report, &err))
        check_level(&checker);
    else
        wk_note_error(&checker.report, WK_ERROR, &err);
    free_checker(&checker);

    bool passed = true;
    if (found.count)
        qsort(found.items, found.count, sizeof(finding), by_line);
    WK_EACH (each, found) {
        report->receive(report->context, each->severity, (wk_where){path, each->line}, each->text);
        passed &= each->severity != WK_ERROR;
        free(each->text);
    }
    WK_RELEASE(found);
    return passed;
}
