// Spawning, finding, thinking, firing and removing.
#include "base/random.h"
#include "entity/classes.h"
#include "rig.h"

typedef struct {
    int ticks, thinks, uses;
    double thought_at;
    const char *note;
} probe;

static void probe_tick(wk_entity *self, float) {
    ((probe *)self->data)->ticks++;
}

static void probe_think(wk_entity *self) {
    probe *p = self->data;
    p->thinks++;
    p->thought_at = wk_time(self->world);
}

static void probe_use(wk_entity *self, const wk_use *use) {
    ((probe *)self->data)->uses++;
    wk_fire_targets(self, use->activator);
}

static const wk_class probe_class = {.name = "probe",
                                     .size = sizeof(probe),
                                     .tick = probe_tick,
                                     .think = probe_think,
                                     .use = probe_use,
                                     .fields = WK_FIELDS(WK_FIELD(probe, note, 0))};

typedef struct {
    int own_uses;
} echo;

static void echo_use(wk_entity *self, const wk_use *use) {
    wk_base_use(self, use);
    ((echo *)self->data)->own_uses += 10;
}

static const wk_class echo_class = {.name = "echo", .extends = "probe", .size = sizeof(echo), .use = echo_use};
WK_MOD(&echo_class, &probe_class)

static probe *probe_of(const wk_entity *entity) {
    return wk_data(entity, &probe_class);
}

TEST(ids_go_stale_and_changes_are_listed) {
    rig *r = rig_open(&wk_mod_entry, "");
    rig_tick(r);
    const wk_id id = wk_spawn(r->world, "prop_model", wk_vec(1, 2, 3))->id;
    rig_tick(r);
    assert_int_equal(r->result->changed_count, 1);
    rig_tick(r);
    assert_int_equal(r->result->changed_count, 0);
    wk_remove(wk_get(r->world, id));
    assert_null(wk_get(r->world, id));
    rig_tick(r);
    assert_int_equal(r->result->changed_count, 0);
    assert_int_equal(r->result->removed_count, 1);
    assert_int_equal(r->result->removed[0].bits, id.bits);
    assert_int_equal(wk_slot_of(wk_spawn(r->world, "prop_model", wk_vec(0, 0, 0))->id), wk_slot_of(id));
    assert_null(wk_get(r->world, id));
    assert_null(wk_get(r->world, (wk_id){}));
    rig_close(r);
}

TEST(a_full_world_refuses_and_recovers) {
    rig *r = rig_open(nullptr, "");
    size_t count = 2;
    while (wk_spawn(r->world, "prop_model", wk_vec((float)count, 0, 0)))
        count++;
    assert_int_equal(count, WK_MAX_ENTITIES);
    assert_contains(wk_buffer_text(&r->warnings), "the world holds 131072 entities");
    assert_int_equal(wk_sim_join(r->world, "late").bits, 0);
    WK_FOR (prop, wk_find_by_class(r->world, "prop_model"))
        wk_remove(prop);
    rig_tick(r);
    rig_join(r);
    rig_close(r);
}

TEST(sleepers_do_not_tick_and_thinks_are_punctual) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(probe, KEY(targetname, "p")));
    rig_run(r, 0.1f);
    wk_set_ticking(rig_find(r, "p"), false);
    wk_think_in(rig_find(r, "p"), 5);
    wk_think_in(rig_find(r, "p"), 0.3f);
    rig_run(r, 6);
    assert_int_equal(r->result->changed_count, 0);
    const probe *p = probe_of(rig_find(r, "p"));
    assert_int_equal(p->ticks, 2);
    assert_int_equal(p->thinks, 1);
    assert_near(p->thought_at, 0.4, 0.001);
    rig_close(r);
}

TEST(many_thinks_each_come_in_the_right_tick) {
    rig *r = rig_open(&wk_mod_entry, "");
    wk_rng rng = {7};
    for (int i = 0; i < 2000; i++)
        wk_spawn(r->world, "probe", wk_vec(0, 0, 0));
    for (int round = 0; round < 3; round++)
        WK_FOR (entity, wk_find_by_class(r->world, "probe")) {
            entity->delay = (float)wk_rng_below(&rng, 42) * RIG_STEP - RIG_STEP;
            wk_think_in(entity, entity->delay);
        }
    rig_run(r, 2.5f);
    WK_FOR (entity, wk_find_by_class(r->world, "probe")) {
        assert_int_equal(probe_of(entity)->thinks, entity->delay >= 0);
        if (entity->delay > 0)
            assert_near(probe_of(entity)->thought_at, entity->delay, 0.001);
    }
    rig_close(r);
}

TEST(a_delayed_firing_outlives_its_caller) {
    rig *r = rig_open(&wk_mod_entry,
                      ENTITY(probe, KEY(targetname, "a") KEY(target, "b") KEY(killtarget, "c") KEY(delay, "1"))
                          ENTITY(probe, KEY(targetname, "b")) ENTITY(probe, KEY(targetname, "c")));
    rig_command(r, "fire a");
    wk_remove(rig_find(r, "a"));
    rig_run(r, 0.95f);
    assert_int_equal(probe_of(rig_find(r, "b"))->uses, 0);
    rig_tick(r);
    assert_int_equal(probe_of(rig_find(r, "b"))->uses, 1);
    assert_string_equal(rig_find(r, "b")->fired_by, "probe a (line 16)");
    assert_null(wk_find(r->world, "c"));
    rig_close(r);
}

TEST(loops_are_broken_and_named) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(probe, KEY(targetname, "a") KEY(target, "b"))
                                         ENTITY(probe, KEY(targetname, "b") KEY(target, "a"))
                                             ENTITY(probe, KEY(targetname, "b") KEY(target, "a")));
    rig_command(r, "fire a");
    assert_contains(wk_buffer_text(&r->warnings), "broke a loop: probe \"a\" -> probe \"b\" -> probe \"a\"");
    WK_FOR (entity, wk_find_by_class(r->world, "probe"))
        entity->delay = 0.01f;
    rig_command(r, "fire a");
    rig_run(r, 3);
    assert_contains(wk_buffer_text(&r->warnings), "65536 firings were waiting");
    rig_close(r);
}

TEST(each_class_in_a_chain_sees_its_own_struct) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(echo, KEY(targetname, "e")));
    rig_command(r, "fire e");
    rig_tick(r);
    const wk_entity *entity = rig_find(r, "e");
    assert_int_equal(probe_of(entity)->uses, 1);
    assert_int_equal(probe_of(entity)->ticks, 1);
    assert_int_equal(((const echo *)wk_data(entity, &echo_class))->own_uses, 10);
    assert_int_equal(wk_find_by_class(r->world, "probe").count, 1);
    rig_close(r);
}

TEST(names_follow_assignment) {
    rig *r = rig_open(nullptr, "");
    wk_entity *entity = wk_spawn(r->world, "prop_model", wk_vec(0, 0, 0));
    entity->targetname = "first";
    assert_ptr_equal(wk_find(r->world, "first"), entity);
    entity->targetname = nullptr;
    rig_tick(r);
    assert_null(wk_find(r->world, "first"));
    rig_close(r);
}

TEST(held_strings_survive_collection) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(probe, KEY(targetname, "p")));
    probe_of(rig_find(r, "p"))->note = wk_string(r->world, "kept");
    for (int i = 0; i < 100000; i++) {
        char *text = wk_format("garbage %d", i);
        wk_string(r->world, text);
        free(text);
        if (i % 1000 == 0)
            rig_tick(r);
    }
    assert_ptr_equal(probe_of(rig_find(r, "p"))->note, wk_string(r->world, "kept"));
    rig_close(r);
}

static wk_vec3 random_point(wk_rng *rng) {
    return wk_vec(wk_rng_between(rng, -20000, 20000), wk_rng_between(rng, -3000, 3000), wk_rng_between(rng, 0, 200));
}

TEST(radius_searches_agree_with_looking_at_everything) {
    rig *r = rig_open(nullptr, "");
    wk_rng rng = {3};
    for (int i = 0; i < 3000; i++)
        wk_spawn(r->world, "prop_model", random_point(&rng));
    for (int round = 0; round < 60; round++) {
        WK_FOR (prop, wk_find_by_class(r->world, "prop_model")) {
            prop->origin = wk_rng_below(&rng, 4) ? prop->origin : random_point(&rng);
            prop->maxs.x = wk_rng_below(&rng, 50) ? 8 : wk_rng_between(&rng, 8, 9000);
            prop->solid = (wk_solid)wk_rng_below(&rng, 4);
        }
        rig_tick(r);
        const wk_vec3 center = random_point(&rng);
        const float radius = powf(10, wk_rng_between(&rng, 1.5f, 4.5f));
        size_t expected = 0;
        WK_FOR (prop, wk_find_by_class(r->world, "prop_model")) {
            const wk_box box = wk_box_move((wk_box){prop->mins, prop->maxs}, prop->origin);
            expected += wk_distance(center, wk_lowest(wk_highest(center, box.min), box.max)) <= radius;
        }
        assert_int_equal(wk_find_near(r->world, center, radius, "prop_model").count, expected);
    }
    rig_close(r);
}

TEST(numbers_that_are_not_finite_do_no_harm) {
    rig *r = rig_open(nullptr, ENTITY(prop_model, KEY(targetname, "p") KEY(origin, "5 5 5")));
    const wk_vec3 nowhere = {NAN, INFINITY, 1e30f};
    wk_entity *entity = rig_find(r, "p");
    entity->origin = entity->maxs = nowhere;
    wk_think_in(entity, NAN);
    assert_int_equal(wk_find_near(r->world, nowhere, INFINITY, nullptr).count, 0);
    assert_true(wk_cast(r->world, (wk_ray){.to = nowhere, .hitboxes = true}).started_solid);
    const wk_id player = rig_join(r);
    wk_teleport(wk_get(r->world, player), nowhere, (wk_angles){NAN});
    wk_get(r->world, player)->velocity = nowhere;
    rig_play(r, player, 0, 1, 0, 0.2f);
    assert_near(rig_find(r, "p")->origin.x, 5, 0);
    assert_true(wk_get(r->world, player)->origin.x > 0);
    assert_int_equal(wk_find_near(r->world, wk_vec(0, 0, 0), INFINITY, "prop_model").count, 1);
    rig_close(r);
}

RUN_TESTS(cmocka_unit_test(ids_go_stale_and_changes_are_listed), cmocka_unit_test(a_full_world_refuses_and_recovers),
          cmocka_unit_test(sleepers_do_not_tick_and_thinks_are_punctual),
          cmocka_unit_test(many_thinks_each_come_in_the_right_tick),
          cmocka_unit_test(a_delayed_firing_outlives_its_caller), cmocka_unit_test(loops_are_broken_and_named),
          cmocka_unit_test(each_class_in_a_chain_sees_its_own_struct), cmocka_unit_test(names_follow_assignment),
          cmocka_unit_test(held_strings_survive_collection),
          cmocka_unit_test(radius_searches_agree_with_looking_at_everything),
          cmocka_unit_test(numbers_that_are_not_finite_do_no_harm))
