// Changing the code or the map under a running world.
#include "rig.h"

typedef struct {
    int count, dropped;
    const char *label;
} old_box;

typedef struct {
    float added, from_map;
    const char *label;
    float count;
} new_box;

static void old_spawn(wk_entity *self) {
    *(old_box *)self->data = (old_box){5, 6, "kept"};
    wk_think_in(self, 1);
}

static void new_think(wk_entity *self) {
    ((new_box *)self->data)->count += 0.5f;
}

static const wk_class old_class = {
    .name = "box",
    .size = sizeof(old_box),
    .spawn = old_spawn,
    .fields = WK_FIELDS(WK_FIELD(old_box, count, 0), WK_FIELD(old_box, dropped, 0), WK_FIELD(old_box, label, 0))};
static const wk_class new_class = {.name = "box",
                                   .size = sizeof(new_box),
                                   .think = new_think,
                                   .fields = WK_FIELDS(WK_FIELD(new_box, added, 0, .init = "9"),
                                                       WK_FIELD(new_box, from_map, WK_KEY), WK_FIELD(new_box, label, 0),
                                                       WK_FIELD(new_box, count, 0))};
static const wk_class extinct_class = {.name = "dodo"}, newborn_class = {.name = "chick"};
static const wk_class rules_class = {.name = "rules", .flags = WK_CLASS_AUTO};
static const wk_class broken_class = {.name = "box", .extends = "nothing"};

static const wk_mod old_mod = {WK_ABI_VERSION, (const wk_class *const[]){&old_class, &extinct_class, nullptr}};
static const wk_mod new_mod = {WK_ABI_VERSION,
                               (const wk_class *const[]){&newborn_class, &new_class, &rules_class, nullptr}};
static const wk_mod broken_mod = {WK_ABI_VERSION, (const wk_class *const[]){&broken_class, nullptr}};

#define GATE(units)   \
    ENTITY(func_door, \
           KEY(targetname, "gate") KEY(angle, "-1") KEY(wait, "-1") KEY(lip, units) BOX(100, -64, 0, 116, 64, 128))

TEST(values_survive_new_code_by_name) {
    rig *r = rig_open(&old_mod, ENTITY(box, KEY(targetname, "box") KEY(from_map, "4")) ENTITY(
                                    dodo, KEY(targetname, "dodo")) ENTITY(chick, KEY(targetname, "chick")) GATE("0"));
    const wk_id player = rig_join(r), box = rig_find(r, "box")->id;
    rig_command(r, "fire gate");
    rig_run(r, 0.5f);
    assert_false(wk_sim_set_mods(r->world, (const wk_mod *const[]){&broken_mod}, 1, &r->err));
    rig_set_mod(r, &new_mod);
    rig_play(r, player, 0, 1, 0, 2);
    const new_box *data = wk_data(wk_get(r->world, box), &new_class);
    assert_true(data->count == 5.5f && data->added == 9 && data->from_map == 4);
    assert_string_equal(data->label, "kept");
    assert_null(wk_find(r->world, "dodo"));
    assert_non_null(rig_find(r, "chick"));
    assert_int_equal(wk_find_by_class(r->world, "rules").count, 1);
    assert_near(rig_find(r, "gate")->origin.z, 128, 0);
    assert_true(wk_get(r->world, player)->origin.x > 200);
    rig_close(r);
}

static bool save(rig *r, const char *folder, const char *entities) {
    char *text = wk_format("%s%s", RIG_WORLD, entities), *path = wk_write_scratch(folder, "level.map", text);
    const bool loaded =
        wk_sim_level(r->world) ? wk_sim_reload_map(r->world, &r->err) : wk_sim_load_map(r->world, path, &r->err);
    free(path);
    free(text);
    return loaded;
}

#define SKY(amount) ENTITY(env_skybox, KEY(targetname, "sky") KEY(renderamt, amount))
#define SPENT ENTITY(trigger_once, KEY(targetname, "spent") BOX(-64, -64, 0, 64, 64, 64))

TEST(a_saved_map_keeps_players_and_untouched_entities) {
    char *folder = wk_make_scratch();
    rig *r = rig_open(nullptr, nullptr);
    assert_ok(save(r, folder, GATE("0") SKY("255") SPENT ENTITY(prop_model, KEY(targetname, "deleted"))), &r->err);
    const wk_id player = rig_join(r), gate = rig_find(r, "gate")->id;
    const wk_id made = wk_spawn(r->world, "prop_model", wk_vec(0, 0, 0))->id;
    rig_command(r, "fire gate");
    rig_command(r, "fire sky");
    rig_play(r, player, 90, 1, 0, 2);
    const wk_vec3 place = wk_get(r->world, player)->origin;

    assert_false(save(r, folder, GATE("0") "{\n\"classname\" \"env_sky"));
    assert_false(save(r, folder, GATE("wide")));
    assert_non_null(rig_find(r, "deleted"));
    assert_ok(save(r, folder, SPENT SKY("100") GATE("0")), &r->err);
    rig_tick(r);
    assert_int_equal(r->result->removed_count, 2);
    assert_near(wk_distance(wk_get(r->world, player)->origin, place), 0, 0);
    assert_int_equal(rig_find(r, "gate")->id.bits, gate.bits);
    assert_near(rig_find(r, "gate")->origin.z, 128, 0);
    assert_string_equal(rig_find(r, "gate")->model, "*4");
    assert_true(wk_get_number(rig_find(r, "sky"), "on"));
    assert_null(wk_find(r->world, "spent"));
    assert_null(wk_find(r->world, "deleted"));
    assert_non_null(wk_get(r->world, made));

    assert_ok(save(r, folder, GATE("8")), &r->err);
    assert_near(rig_find(r, "gate")->origin.z, 0, 0);
    rig_close(r);
    wk_remove_scratch(folder);
}

#define TRAIN ENTITY(func_train, KEY(target, "a") KEY(avelocity, "0 45 0") BOX(-8, -8, -8, 8, 8, 8))
#define CORNER(name, next, at) ENTITY(path_corner, KEY(targetname, name) KEY(target, next) KEY(origin, at))

static const wk_entity *train_after(rig *r, const char *folder, const char *entities) {
    assert_ok(save(r, folder, entities), &r->err);
    rig_run(r, 3);
    return wk_find_by_class(r->world, "func_train").items[0];
}

TEST(a_train_follows_a_route_that_is_saved_a_corner_at_a_time) {
    char *folder = wk_make_scratch();
    rig *r = rig_open(nullptr, nullptr);
    assert_near(train_after(r, folder, TRAIN)->origin.z, 0, 0);
    assert_near(train_after(r, folder, TRAIN CORNER("a", "b", "0 0 200"))->origin.z, 200, 0);
    const wk_entity *train = train_after(r, folder, TRAIN CORNER("a", "b", "0 0 200") CORNER("b", "", "0 0 400"));
    assert_near(train->origin.z, 400, 0);
    assert_near(train->angles.yaw, 90, 0.01);
    const wk_id id = train_after(r, folder, TRAIN CORNER("a", "b", "0 0 200") CORNER("b", "a", "0 0 400"))->id;
    train = train_after(r, folder, CORNER("b", "a", "0 0 400") SKY("9") CORNER("a", "b", "0 0 200") TRAIN);
    assert_int_equal(train->id.bits, id.bits);
    rig_close(r);
    wk_remove_scratch(folder);
}

#define LOCK ENTITY(multisource, KEY(targetname, "lock"))
#define ONCE ENTITY(trigger_relay, KEY(targetname, "once") KEY(target, "lock") KEY(spawnflags, "1"))
#define MANAGER ENTITY(multi_manager, KEY(targetname, "manager") "\"lock#1\" \"0\"\n")

static bool unlocked_by(rig *r, const char *command) {
    rig_command(r, command);
    return wk_get_number(rig_find(r, "lock"), "on") != 0;
}

TEST(a_multisource_and_its_inputs_start_afresh_together) {
    char *folder = wk_make_scratch();
    rig *r = rig_open(nullptr, nullptr);
    assert_ok(save(r, folder, LOCK ONCE), &r->err);
    assert_true(unlocked_by(r, "fire once"));
    assert_ok(save(r, folder, SKY("9") ONCE LOCK), &r->err);
    assert_true(unlocked_by(r, "fire sky"));
    assert_ok(save(r, folder, LOCK ONCE MANAGER), &r->err);
    assert_false(unlocked_by(r, "fire manager"));
    assert_true(unlocked_by(r, "fire once"));
    rig_close(r);
    wk_remove_scratch(folder);
}

#define ALONE ENTITY(info_target, KEY(targetname, "alone") KEY(spawnflags, "2048"))
#define ARENA ENTITY(info_target, KEY(targetname, "arena") KEY(spawnflags, "1792"))
#define TWO_GAMES(keys, entities) ENTITY(worldspawn, keys) ALONE ARENA entities

TEST(a_quake_map_spawns_one_of_its_games) {
    static const struct {
        const char *text;
        bool alone, arena;
    } cases[] = {
        {TWO_GAMES("", ""), true, true},
        {TWO_GAMES(KEY(worldtype, "0"), ""), false, true},
        {TWO_GAMES(KEY(worldtype, "0"), ENTITY(monster_dog, "")), true, false},
        {TWO_GAMES(KEY(worldtype, "0") KEY(_deathmatch, "0"), ""), true, false},
        {TWO_GAMES(KEY(worldtype, "0") KEY(_deathmatch, "1"), ENTITY(monster_dog, "")), false, true},
    };
    rig *r = rig_open(nullptr, nullptr);
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        assert_ok(wk_sim_load_text(r->world, "e1m1.map", cases[i].text, &r->err), &r->err);
        assert_int_equal(wk_find(r->world, "alone") != nullptr, cases[i].alone);
        assert_int_equal(wk_find(r->world, "arena") != nullptr, cases[i].arena);
    }
    rig_close(r);
}

TEST(a_new_map_keeps_only_the_players) {
    rig *r =
        rig_open(&new_mod, GATE("0") ENTITY(trigger_relay, KEY(targetname, "late") KEY(target, "sky") KEY(delay, "1")));
    const wk_id players[] = {rig_join(r), rig_join(r)};
    rig_command(r, "fire gate");
    rig_command(r, "fire late");
    rig_play(r, players[0], 90, 1, 0, 0.5f);
    wk_damage(wk_get(r->world, players[0]), nullptr, 500);
    const char *next = RIG_WORLD SKY("9") ENTITY(info_player_start, KEY(origin, "500 0 36") KEY(team, "2"));
    assert_ok(wk_sim_load_text(r->world, "next.map", next, &r->err), &r->err);
    rig_run(r, 3);
    assert_null(wk_find(r->world, "gate"));
    assert_true(wk_get_number(rig_find(r, "sky"), "on"));
    assert_int_equal(wk_find_by_class(r->world, "rules").count, 1);
    assert_int_equal(wk_find_by_class(r->world, "player_info").count, 2);
    for (int i = 0; i < 2; i++) {
        const wk_entity *player = wk_get(r->world, players[i]);
        assert_true(player->health == 100 && player->team == i + 1 && player->origin.x == 500 * (float)i);
        assert_string_equal(wk_get_string(player, "name"), "Ada");
    }
    rig_close(r);
}

TEST(one_large_map_can_follow_another) {
    wk_buffer props = {};
    for (int i = 0; i < 70000; i++)
        wk_print(&props, "%s", ENTITY(prop_model, ""));
    rig *r = rig_open(nullptr, wk_buffer_text(&props));
    char *text = wk_format("%s%s", RIG_WORLD, wk_buffer_text(&props));
    assert_ok(wk_sim_load_text(r->world, "next.map", text, &r->err), &r->err);
    rig_tick(r);
    assert_int_equal(r->result->changed_count, 70002);
    assert_int_equal(r->result->removed_count, 70002);
    free(text);
    wk_buffer_free(&props);
    rig_close(r);
}

RUN_TESTS(cmocka_unit_test(a_train_follows_a_route_that_is_saved_a_corner_at_a_time),
          cmocka_unit_test(a_multisource_and_its_inputs_start_afresh_together),
          cmocka_unit_test(a_quake_map_spawns_one_of_its_games), cmocka_unit_test(one_large_map_can_follow_another),
          cmocka_unit_test(values_survive_new_code_by_name),
          cmocka_unit_test(a_saved_map_keeps_players_and_untouched_entities),
          cmocka_unit_test(a_new_map_keeps_only_the_players))
