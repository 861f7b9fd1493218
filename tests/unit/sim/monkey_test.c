// Callbacks that make random calls with wild values, as a careless script would. The host must still be told of every
// change, and the indexes must stay right.
#include "base/hash.h"
#include "entity/classes.h"
#include "rig.h"

static int pick(wk_world *world, int count) {
    return wk_random_int(world, 0, count - 1);
}

static float wild_number(wk_world *world) {
    static const float odd[] = {0, -1, NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e-40f, 1e9f};
    return pick(world, 12) ? wk_random(world, -300, 300) : odd[pick(world, WK_COUNT(odd))];
}

static wk_vec3 wild_point(wk_world *world) {
    const float x = wild_number(world), y = wild_number(world);
    return wk_vec(x, y, wild_number(world));
}

static const char *wild_name(wk_world *world) {
    static const char *const names[] = {"",
                                        "a",
                                        "b",
                                        "c",
                                        "*1",
                                        "*3",
                                        "*99999999999",
                                        "monkey",
                                        "ape",
                                        "func_door",
                                        "func_plat",
                                        "func_train",
                                        "func_rotating",
                                        "trigger_teleport",
                                        "player",
                                        "unit"};
    return names[pick(world, WK_COUNT(names))];
}

static void meddle_with_space(wk_entity *self, wk_entity *other) {
    wk_world *world = self->world;
    const wk_vec3 point = wild_point(world), second = wild_point(world);
    const wk_angles angles = {second.x, second.y, second.z};
    switch (pick(world, 10)) {
    case 0:
        wk_teleport(other, point, angles);
        break;
    case 1:
        wk_push(other, point, angles);
        break;
    case 2:
        wk_move_to(other, point, angles, wild_number(world) / 100);
        break;
    case 3:
        wk_stop(other);
        break;
    case 4:
        wk_place_player(other, self);
        break;
    case 5:
        wk_carry(other, point);
        break;
    case 6:
        wk_set_movement(other, (wk_movement){point.x, point.y});
        break;
    case 7:
        wk_cast(world, (wk_ray){point, second, other->mins, other->maxs, self, true, other});
        break;
    case 8:
        other->origin.z = wk_terrain_z(world, point) + (float)wk_liquid_at(world, point);
        break;
    default:
        wk_find_near(world, point, second.x, wild_name(world));
    }
}

static void meddle_with_field(wk_entity *other) {
    wk_world *world = other->world;
    const wk_field *field = &other->cls->fields[pick(world, (int)wk_info_of(other)->field_count)];
    wk_value value = {.vector = wild_point(world)};
    if (field->type == WK_TYPE_STRING)
        value.string = wk_string(world, wild_name(world));
    if (field->type == WK_TYPE_BOOL || field->type == WK_TYPE_INT || field->type == WK_TYPE_TIME)
        wk_set_number(other, field->name, wild_number(world) / 50);
    else
        wk_field_set(other, field, value);
}

static void meddle(wk_entity *self) {
    wk_world *world = self->world;
    const wk_entities all = wk_find_by_class(world, nullptr);
    wk_entity *other = pick(world, 3) ? all.items[pick(world, (int)all.count)] : self;
    const bool crowded = all.count > 80;
    switch (pick(world, 12)) {
    case 0:
        if (!crowded)
            wk_spawn(world, wild_name(world), self->origin);
        break;
    case 1:
        if (!crowded)
            wk_create(world, "ape", wild_point(world));
        break;
    case 2:
        if (crowded)
            wk_remove(other);
        break;
    case 3:
        wk_think_in(other, wild_number(world) / 300);
        break;
    case 4:
        wk_set_ticking(other, pick(world, 4));
        break;
    case 5:
        wk_fire_targets(other, self);
        break;
    case 6:
        wk_damage(other, self, wild_number(world));
        break;
    case 7:
        wk_use_entity(other, (wk_use){.activator = self});
        break;
    case 8:
    case 9:
        meddle_with_space(self, other);
        break;
    default:
        meddle_with_field(other);
    }
}

static void meddle_on_tick(wk_entity *self, float dt) {
    wk_base_tick(self, dt);
    meddle(self);
}

static void meddle_on_meeting(wk_entity *self, wk_entity *other) {
    meddle(pick(self->world, 2) ? self : other);
}

static const wk_class monkey_class = {.name = "monkey",
                                      .flags = WK_CLASS_TOUCHES,
                                      .spawn = meddle,
                                      .tick = meddle_on_tick,
                                      .think = meddle,
                                      .remove = meddle,
                                      .arrive = meddle,
                                      .touch = meddle_on_meeting,
                                      .blocked = meddle_on_meeting,
                                      .player_join = meddle_on_meeting,
                                      .player_leave = meddle_on_meeting};
static const wk_class ape_class = {.name = "ape", .extends = "monkey", .tick = meddle_on_tick};
static const wk_class keeper_class = {.name = "keeper", .extends = "monkey", .flags = WK_CLASS_AUTO};
WK_MOD(&monkey_class, &ape_class, &keeper_class)

#define LEVEL                                                            \
    ENTITY(monkey, "")                                                   \
    ENTITY(func_door, KEY(targetname, "a") BOX(20, -64, 0, 36, 64, 128)) \
    ENTITY(func_rotating, KEY(spawnflags, "1") BOX(-99, -9, 0, -30, 9, 50))

static void assert_indexed(rig *r) {
    size_t count;
    const wk_entity *const *entities = wk_sim_entities(r->world, &count);
    for (size_t i = 0; i < count; i++) {
        const wk_entity *entity = entities[i];
        assert_ptr_equal(wk_sim_entity(r->world, entity->id), entity);
        assert_true(wk_length(entity->origin) < 1e6f);
        bool found = !*entity->targetname;
        WK_FOR (namesake, wk_find_by_name(r->world, entity->targetname))
            found |= namesake == entity;
        assert_true(found);
    }
}

// Keeps a checksum of each entity, as a host keeps its quantised state, from the tick's result alone.
static void assert_all_reported(rig *r, uint64_t *known) {
    for (size_t i = 0; i < r->result->removed_count; i++)
        known[wk_slot_of(r->result->removed[i])] = 0;
    for (size_t i = 0; i < r->result->changed_count; i++) {
        const wk_entity *entity = r->result->changed[i];
        known[wk_slot_of(entity->id)] = wk_checksum(entity, wk_info_of(entity)->entity_size, 0);
    }
    size_t count;
    const wk_entity *const *entities = wk_sim_entities(r->world, &count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(known[wk_slot_of(entities[i]->id)],
                         wk_checksum(entities[i], wk_info_of(entities[i])->entity_size, 0));
}

TEST(random_calls_leave_the_world_whole) {
    uint64_t *known = WK_NEW(uint64_t, WK_MAX_ENTITIES);
    rig *r = rig_open(&wk_mod_entry, nullptr);
    wk_id player = {};
    for (int seed = 1; seed <= 12; seed++) {
        char *command = wk_format("sv_seed %d", seed);
        rig_command(r, command);
        free(command);
        assert_ok(wk_sim_load_text(r->world, "test.map", RIG_WORLD LEVEL, &r->err), &r->err);
        for (int tick = 0; tick < 200; tick++) {
            if (tick % 50 == 0) {
                wk_sim_leave(r->world, player);
                player = rig_join(r);
            }
            if (tick % 70 == 69)
                rig_set_mod(r, &wk_mod_entry);
            rig_play(r, player, (float)tick * 7, 1, tick % 2 ? WK_BUTTON_USE : 0, RIG_STEP);
            assert_all_reported(r, known);
            if (tick % 10 == 0)
                assert_indexed(r);
        }
    }
    rig_close(r);
    free(known);
}

RUN_TESTS(cmocka_unit_test(random_calls_leave_the_world_whole))
