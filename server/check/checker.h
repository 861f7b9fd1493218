/// What the passes of a check share.
#pragma once

#include "check/check.h"
#include "sim/stage.h"

/// A key that names other entities.
typedef struct {
    int entity; ///< Index in the map.
    const char *name;
    const wk_map_pair *pair;
    bool instant; ///< Firing the entity fires this at once.
} wk_link;

typedef struct {
    const wk_check_options *options;
    wk_report report;
    wk_stage stage;
    wk_arena memory;
    wk_strings strings;
    wk_table names;          ///< Every name that something has, numbered from 1.
    WK_ARRAY(wk_link) links; ///< In order of entity.
    wk_table assets;         ///< Those already tried.
    wk_table fgd_keys;       ///< A wk_table of keys for each FGD class that has been met.
    size_t hints_left;       ///< Looking for a near miss takes time, so only the first so many findings get one.
} wk_checker;

static inline wk_where wk_checker_at(const wk_checker *checker, int line) {
    return (wk_where){checker->stage.level->map->name, line};
}

/// Warns `what "name"`, with the closest of the table's names if one is close.
void wk_check_unknown(wk_checker *checker, int line, const char *what, const char *name, const wk_table *known);

// Each checks one entity's class and keys, and records its names and links.
void wk_check_entity(wk_checker *checker, int index);
void wk_check_fgd_entity(wk_checker *checker, int index);

void wk_check_add_name(wk_checker *checker, const char *name);
void wk_check_add_link(wk_checker *checker, int entity, const wk_map_pair *pair, bool instant);
/// For an entity whose keys are its targets and their values delays, as multi_manager's are.
void wk_check_add_managed_link(wk_checker *checker, int entity, const wk_map_pair *pair);
/// Dead targets and loops.
void wk_check_links(wk_checker *checker);

/// Loads what a string of this kind names, once for each name. Other kinds are ignored.
void wk_check_asset(wk_checker *checker, wk_kind kind, const char *name, int line);
void wk_check_textures(wk_checker *checker);
