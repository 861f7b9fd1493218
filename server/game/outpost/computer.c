// The computer player. It pays the same prices and gives the same orders as a person.
#include "game/outpost/outpost.h"

#include <string.h>

enum { WORKERS = 16, FIRST_WAVE = 8, WAVE_GROWTH = 8, WAVE_SECONDS = 50, MOST_IN_GROUP = 256, SITE_TRIES = 12 };

#define HOME_RADIUS 1800
#define MINING_LANE 300
static constexpr float FLANK_SHARE = 0.42f; // How far round a wave may go, for the distance between the bases.
#define ALARM_SECONDS 2
#define ANYWHERE 1e6f

static const char *const building_plan[] = {"outpost_barracks", "outpost_turret", "outpost_factory",
                                            "outpost_barracks", "outpost_turret", "outpost_factory",
                                            "outpost_turret"};

typedef struct {
    wk_world *world;
    wk_outpost_team *team;
    wk_entity *home;
    const wk_entity *rival;
    wk_entity *miner; ///< One who can be spared.
    int workers, working;
    wk_entity *idle_soldiers[MOST_IN_GROUP];
    size_t idle_count;
} side;

static int count_owned(const side *s, const char *classname) {
    int count = 0;
    WK_FOR (entity, wk_find_by_class(s->world, classname))
        count += entity->team == s->home->team;
    return count;
}

static void review_worker(side *s, wk_entity *worker) {
    const wk_outpost_unit *own = wk_outpost_unit_of(worker);
    s->workers++;
    s->working += wk_unit_of(worker)->order_count > 0 || wk_outpost_go_mining(worker, s->home->origin, ANYWHERE);
    if (own->activity == WK_GATHERING && (!s->miner || own->cargo == 0))
        s->miner = worker;
}

// Patrols that the mapper placed stay on guard.
static void review_units(side *s) {
    WK_FOR (entity, wk_find_by_class(s->world, "outpost_unit")) {
        if (entity->team != s->home->team)
            continue;
        if (wk_is(entity, "outpost_worker"))
            review_worker(s, entity);
        else if (wk_outpost_unit_of(entity)->activity == WK_IDLE && wk_unit_of(entity)->order_count == 0 &&
                 s->idle_count < MOST_IN_GROUP)
            s->idle_soldiers[s->idle_count++] = entity;
    }
}

static const char *next_building(const side *s) {
    for (size_t i = 0; i < WK_COUNT(building_plan); i++) {
        int wanted = 0;
        for (size_t k = 0; k <= i; k++)
            wanted += strcmp(building_plan[k], building_plan[i]) == 0;
        if (count_owned(s, building_plan[i]) < wanted)
            return building_plan[i];
    }
    return nullptr;
}

static bool has_builder(const side *s, const wk_entity *site) {
    WK_FOR (worker, wk_find_by_class(s->world, "outpost_worker"))
        if (wk_unit_of(worker)->order_count > 0 && wk_unit_of(worker)->orders[0].target.bits == site->id.bits)
            return true;
    return false;
}

// True if something is being built, and then sees that somebody is building it.
static bool tend_site(side *s) {
    WK_FOR (site, wk_find_by_class(s->world, "outpost_building")) {
        if (site->team != s->home->team || wk_building_of(site)->progress >= 1)
            continue;
        if (s->miner && !has_builder(s, site))
            wk_order_group((wk_entities){&s->miner, 1}, (wk_order){.goal = site->origin, .target = site->id}, false);
        return true;
    }
    return false;
}

static bool blocks_mining(const side *s, wk_vec3 spot) {
    return wk_find_near(s->world, spot, MINING_LANE, "outpost_minerals").count > 0;
}

// Somewhere near home with wide lanes round it. Turrets go on the rival's side.
static void lay_out(side *s, const wk_outpost_type *stats) {
    const float front = wk_angles_of(wk_sub(s->rival->origin, s->home->origin)).yaw, armed = stats->damage > 0;
    for (int i = 0; i < SITE_TRIES; i++) {
        const wk_angles heading = {.yaw = front + wk_random(s->world, -1, 1) * wk_lerp(180, 70, armed)};
        const float distance = wk_random(s->world, 450, 950) + 150 * armed;
        const wk_vec3 spot =
            wk_path_nearest(s->world, wk_along(s->home->origin, wk_axes_of(heading).forward, distance));
        if (fabsf(spot.z - s->home->origin.z) < 64 && !blocks_mining(s, spot) &&
            wk_outpost_has_room(s->world, spot, wk_add(stats->size, wk_vec(96, 96, 0))) &&
            !wk_outpost_build((wk_entities){&s->miner, 1}, stats->makes, spot, false))
            return;
    }
}

// Returns the minerals to keep back for the next building.
static int build(side *s) {
    const char *classname = tend_site(s) || !s->miner ? nullptr : next_building(s);
    const wk_outpost_type *stats =
        classname ? wk_data(wk_outpost_find_type(s->world, classname), &wk_outpost_type_class) : nullptr;
    if (stats && s->team->minerals >= stats->cost)
        lay_out(s, stats);
    return stats ? stats->cost : 0;
}

static void train_at(const side *s, wk_entity *building, int savings) {
    const wk_outpost_type *choice = nullptr;
    int choices = 0;
    WK_FOR (type, wk_find_by_class(s->world, "outpost_type")) {
        const wk_outpost_type *stats = wk_data(type, &wk_outpost_type_class);
        if (wk_is(building, stats->maker) && (!stats->cargo || s->workers < WORKERS) &&
            wk_random_int(s->world, 0, choices++) == 0)
            choice = stats;
    }
    if (choice && s->team->minerals >= choice->cost + (choice->cargo ? 0 : savings))
        wk_outpost_train(building, choice->makes);
}

// Idle soldiers have no orders, so each call adds a leg to their march.
static void send(side *s, wk_vec3 goal) {
    wk_order_group((wk_entities){s->idle_soldiers, s->idle_count}, (wk_order){.goal = goal, .assault = true}, true);
}

static void send_wave(side *s) {
    const wk_vec3 way = wk_sub(s->rival->origin, s->home->origin), halfway = wk_along(s->home->origin, way, 0.5f);
    send(s, wk_along(halfway, wk_vec(-way.y, way.x, 0), FLANK_SHARE * (float)wk_random_int(s->world, -1, 1)));
    send(s, s->rival->origin);
    s->team->waves++;
    s->team->next_wave_time = wk_time(s->world) + WAVE_SECONDS;
}

static void command_army(side *s, bool may_attack) {
    const wk_outpost_team *team = s->team;
    const int wave = FIRST_WAVE + WAVE_GROWTH * team->waves;
    const bool is_due = may_attack && wk_time(s->world) >= team->next_wave_time && s->idle_count > 0;
    const bool cannot_grow = s->working == 0 || team->units >= team->unit_limit;
    if (wk_time(s->world) < team->alarm_time + ALARM_SECONDS &&
        wk_distance(team->alarm_origin, s->home->origin) < HOME_RADIUS) {
        send(s, team->attacker_origin); // A rifle reaches much farther than a soldier sees.
    } else if (is_due && ((int)s->idle_count >= wave || cannot_grow)) {
        // Early waves are small however large the army is, so that a new player has time to learn.
        s->idle_count = WK_MIN(s->idle_count, (size_t)wave);
        send_wave(s);
    } else {
        // Those who have won a fight far from home press on.
        size_t away = 0;
        for (size_t i = 0; i < s->idle_count; i++)
            if (team->waves > 0 &&
                wk_outpost_gap(s->idle_soldiers[i], s->rival) < wk_outpost_gap(s->idle_soldiers[i], s->home))
                s->idle_soldiers[away++] = s->idle_soldiers[i];
        s->idle_count = away;
        send(s, s->rival->origin);
    }
}

void wk_outpost_play(wk_world *world, int team, bool may_attack) {
    side s = {world, wk_outpost_find_team(world, team)};
    WK_FOR (hq, wk_find_by_class(world, "outpost_hq"))
        s.home = hq->team == team && !s.home ? hq : s.home;
    s.rival = s.home ? wk_outpost_nearest(s.home, "outpost_hq", wk_outpost_is_enemy) : nullptr;
    if (!s.team || !s.rival)
        return;
    review_units(&s);
    const int savings = build(&s);
    WK_FOR (building, wk_find_by_class(world, "outpost_building"))
        if (building->team == team && wk_outpost_building_of(building)->queued == 0)
            train_at(&s, building, savings);
    command_army(&s, may_attack);
}
