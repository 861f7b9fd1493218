// Targets that name nothing, and chains of firing or teleporting that never end.
#include "base/text.h"
#include "check/checker.h"
#include "world/sweep.h"

enum { MOST_NAMED_IN_A_LOOP = 12, MOST_TELEPORTS_COMPARED = 1024 };

void wk_check_add_name(wk_checker *checker, const char *name) {
    if (*name && !wk_table_find(&checker->names, name)) {
        const size_t number = checker->names.count + 1;
        wk_table_insert(&checker->names, name)->number = number;
    }
}

void wk_check_add_link(wk_checker *checker, int entity, const wk_map_pair *pair, bool instant) {
    // Names such as "!activator" are not looked up.
    if (*pair->value && *pair->value != '!')
        WK_PUSH(checker->links, (wk_link){entity, pair->value, pair, instant});
}

void wk_check_add_managed_link(wk_checker *checker, int entity, const wk_map_pair *pair) {
    double delay = 0;
    if (*pair->key == '_' || wk_same(pair->key, "angle") || wk_same(pair->key, "wait") ||
        wk_same(pair->key, "classname"))
        return;
    if (!wk_parse_numbers(pair->value, &delay, 1))
        wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, pair->line),
                "%s: expected a delay in seconds, got \"%s\"", pair->key, pair->value);
    const char *name = wk_arena_copy(&checker->memory, pair->key, strcspn(pair->key, "#"));
    WK_PUSH(checker->links, (wk_link){entity, name, pair, delay <= 0});
}

typedef struct {
    size_t to;
    const wk_link *link;
} edge;

/// The nodes are names, since firing a name fires all that have it. Node 0 is for what has none.
typedef struct {
    WK_ARRAY(edge) edges;
    size_t next_edge;
    size_t depth; ///< Its place on the path, from 1; 0 when it is not on it.
    const char *name;
} node;

static size_t number_of(const wk_checker *checker, const char *name) {
    const wk_table_entry *entry = wk_table_find(&checker->names, name);
    return entry ? entry->number : 0;
}

static const wk_map_entity *source_of(const wk_checker *checker, const wk_link *link) {
    return &checker->stage.level->map->entities[link->entity];
}

static void report_loop(wk_checker *checker, const char *what, node *const *loop, size_t count, const wk_link *last) {
    wk_buffer chain = {};
    for (size_t i = 0; i < count && i < MOST_NAMED_IN_A_LOOP; i++)
        wk_print(&chain, "\"%s\" -> ", loop[i]->name);
    wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, last->pair->line), "%s: %s%s\"%s\"", what,
            wk_buffer_text(&chain), count > MOST_NAMED_IN_A_LOOP ? "... -> " : "", last->name);
    wk_buffer_free(&chain);
}

/// Depth first and without recursion: a chain may be as long as the map. Each edge is followed once. Frees the nodes.
static void find_loops(wk_checker *checker, node *nodes, const char *what) {
    node **path = WK_NEW(node *, checker->names.count + 1);
    for (size_t start = 1; start <= checker->names.count; start++) {
        size_t depth = nodes[start].depth = 1;
        path[0] = &nodes[start];
        while (depth > 0) {
            node *at = path[depth - 1];
            if (at->next_edge == at->edges.count) {
                at->depth = 0;
                depth--;
                continue;
            }
            const edge *step = &at->edges.items[at->next_edge++];
            node *next = &nodes[step->to];
            if (next->depth) {
                report_loop(checker, what, path + next->depth - 1, depth - next->depth + 1, step->link);
            } else {
                path[depth] = next;
                next->depth = ++depth;
            }
        }
    }
    for (size_t i = 0; i <= checker->names.count; i++)
        WK_RELEASE(nodes[i].edges);
    free(path);
    free(nodes);
}

static void add_edge(const wk_checker *checker, node *nodes, const char *from, const wk_link *link) {
    node *start = &nodes[number_of(checker, from)];
    start->name = from;
    if (number_of(checker, link->name))
        WK_PUSH(start->edges, (edge){number_of(checker, link->name), link});
}

static void check_firing_loops(wk_checker *checker) {
    node *nodes = WK_NEW(node, checker->names.count + 1);
    WK_EACH (link, checker->links)
        if (link->instant)
            add_edge(checker, nodes, wk_map_value(source_of(checker, link), "targetname"), link);
    find_loops(checker, nodes, "loop of targets with no delay");
}

/// A destination leads on to the target of each teleporter that it is inside.
static void add_teleport_edges(wk_checker *checker, node *nodes, const wk_link *link) {
    const wk_level *level = checker->stage.level;
    const wk_obstacle trigger = {.id = 1, .model = wk_level_model(level, link->entity)};
    if (!trigger.model)
        return;
    const float radius = level->stature.radius;
    const wk_box body = {{-radius, -radius, 0}, {radius, radius, level->stature.height - level->stature.start_height}};
    for (const wk_map_entity *spot = level->map->entities; spot < level->map->entities + level->map->entity_count;
         spot++) {
        double at[3];
        if (!wk_starts_with(spot->classname, "info_") || !wk_parse_numbers(wk_map_value(spot, "origin"), at, 3))
            continue;
        const wk_vec3 origin = wk_sub(wk_vec((float)at[0], (float)at[1], (float)at[2]), trigger.model->pivot);
        if (wk_obstacle_touches(&trigger, wk_box_move(body, origin)))
            add_edge(checker, nodes, wk_map_value(spot, "targetname"), link);
    }
}

static void check_teleport_loops(wk_checker *checker) {
    node *nodes = WK_NEW(node, checker->names.count + 1);
    int compared = 0;
    WK_EACH (link, checker->links)
        if (wk_same(source_of(checker, link)->classname, "trigger_teleport") && wk_same(link->pair->key, "target") &&
            compared++ < MOST_TELEPORTS_COMPARED)
            add_teleport_edges(checker, nodes, link);
    find_loops(checker, nodes, "loop of teleporters");
}

void wk_check_links(wk_checker *checker) {
    WK_EACH (link, checker->links) {
        if (number_of(checker, link->name))
            continue;
        char *what =
            wk_format("%s.%s: dead target; nothing is called", source_of(checker, link)->classname, link->pair->key);
        wk_check_unknown(checker, link->pair->line, what, link->name, &checker->names);
        free(what);
    }
    check_firing_loops(checker);
    check_teleport_loops(checker);
}
