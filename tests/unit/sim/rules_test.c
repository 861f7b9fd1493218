// What game rules are given: players' events, messages, commands, visibility and traces.
#include "rig.h"

typedef struct {
    int joined, left, jumps, votes, secret;
    wk_id named;
} rules;

typedef struct {
    wk_id about;
    int weight;
} vote;

static void count_join(wk_entity *self, wk_entity *player) {
    player->team = ++((rules *)self->data)->joined;
}

static void count_leave(wk_entity *self, wk_entity *player) {
    ((rules *)self->data)->left += player->team;
}

static void count_jumps(wk_entity *self, wk_entity *, const wk_input *input) {
    ((rules *)self->data)->jumps += (input->pressed & WK_BUTTON_JUMP) != 0;
}

static void receive_vote(const wk_delivery *delivery) {
    const vote *v = delivery->data;
    if (!delivery->entity)
        return;
    rules *tally = delivery->entity->data;
    tally->votes += v->weight;
    tally->named = v->about;
}

static const char *echo(wk_entity *self, const wk_class_command *command, const char *arguments) {
    return self->cls->name[0] == 'r' && command->name[0] == 'e' ? arguments : nullptr;
}

static const wk_message vote_message = {
    .name = "vote",
    .size = sizeof(vote),
    .flags = WK_TO_SERVER,
    .receive = receive_vote,
    .fields = WK_FIELDS(WK_FIELD(vote, about, 0), WK_FIELD(vote, weight, 0, .init = "1", .min = 1, .max = 3))};
static const wk_class rules_class = {.name = "rules",
                                     .size = sizeof(rules),
                                     .flags = WK_CLASS_AUTO,
                                     .player_join = count_join,
                                     .player_leave = count_leave,
                                     .player_input = count_jumps,
                                     .messages = WK_MESSAGES(&vote_message),
                                     .commands = WK_COMMANDS({"echo", "Repeats", echo}),
                                     .fields = WK_FIELDS(WK_FIELD(rules, secret, WK_NET | WK_TO_TEAM))};

static bool seen_by_team_two(wk_entity *self, wk_entity *player) {
    return player->team == 2 || self->team == player->team;
}

static void run_east(wk_entity *self, float dt) {
    self->solid = WK_SOLID_HITBOX;
    self->origin.x += 200 * dt;
}

static const wk_class spy_class = {.name = "spy",
                                   .mins = {-8, -8, 0},
                                   .maxs = {8, 8, 64},
                                   .flags = WK_CLASS_TOUCHES,
                                   .tick = run_east,
                                   .visible = seen_by_team_two};
WK_MOD(&rules_class, &spy_class)

static wk_entity *rules_of(rig *r) {
    return wk_find_by_class(r->world, "rules").items[0];
}

TEST(rules_hear_of_players_and_commands) {
    rig *r = rig_open(&wk_mod_entry, "");
    const wk_id first = rig_join(r), second = rig_join(r);
    rig_play(r, first, 0, 0, WK_BUTTON_JUMP, 0.5f);
    wk_sim_leave(r->world, second);
    const rules *tally = rules_of(r)->data;
    assert_true(tally->joined == 2 && tally->left == 2 && tally->jumps == 1);
    assert_int_equal(wk_players(r->world).count, 1);
    assert_string_equal(rig_command(r, "echo two words"), "two words\n");
    rig_close(r);
}

TEST(what_is_hidden_cannot_be_seen_read_or_named) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(spy, KEY(targetname, "spy")));
    const wk_id blind = rig_join(r), sighted = rig_join(r);
    const wk_entity *spy = rig_find(r, "spy");
    assert_false(wk_sim_may_see(r->world, blind, spy));
    assert_true(wk_sim_may_see(r->world, sighted, spy));
    char *values = wk_format("about=%u;weight=2", spy->id.bits);
    const rules *tally = rules_of(r)->data;
    assert_true(rig_send(r, sighted, "vote", nullptr, 0, values) && tally->named.bits == spy->id.bits);
    assert_true(rig_send(r, blind, "vote", nullptr, 0, values) && tally->named.bits == 0);
    assert_true(rig_send(r, blind, "vote", &spy->id, 1, values));
    assert_false(rig_send(r, sighted, "vote", &spy->id, 1, values));
    assert_false(rig_send(r, blind, "vote", nullptr, 0, "weight=4"));
    assert_false(rig_send(r, blind, "chat", nullptr, 0, ""));
    assert_int_equal(tally->votes, 4);
    free(values);

    wk_entity *game = rules_of(r);
    const wk_field *secret = wk_field_find(game->cls->fields, "secret");
    game->team = 1;
    game->scope = WK_SCOPE_TEAM;
    assert_true(wk_sim_may_read(wk_get(r->world, blind), game, secret) && wk_sim_may_see(r->world, blind, game));
    assert_false(wk_sim_may_read(wk_get(r->world, sighted), game, secret) || wk_sim_may_see(r->world, sighted, game));
    rig_close(r);
}

TEST(chat_is_one_line_for_the_right_team) {
    rig *r = rig_open(&wk_mod_entry, "");
    const wk_id first = rig_join(r), second = rig_join(r);
    assert_ok(rig_send(r, first, "say", nullptr, 0, "text=hi\nBob: no;team=1"), &r->err);
    assert_false(rig_send(r, first, "say", nullptr, 0, "text="));
    rig_tick(r);
    assert_string_equal(wk_buffer_text(&r->heard), "chat Ada hi Bob: no 1\n");
    assert_true(wk_sim_hears(wk_sim_entity(r->world, first), &r->result->messages[0].to));
    assert_false(wk_sim_hears(wk_sim_entity(r->world, second), &r->result->messages[0].to));
    rig_close(r);
}

static const wk_entity *shoot_north(rig *r, float x, wk_entity *seen_by) {
    return wk_cast(r->world, (wk_ray){{x, -3000, 30}, {x, 3000, 30}, .hitboxes = true, .seen_by = seen_by}).entity;
}

TEST(a_shot_hits_where_the_shooter_saw_its_target) {
    rig *r = rig_open(&wk_mod_entry, ENTITY(spy, KEY(targetname, "spy") KEY(origin, "100 900 0"))
                                         ENTITY(func_wall, BOX(4000, 0, 0, 4010, 9, 99)));
    const wk_id player = rig_join(r);
    rig_run(r, 10);
    const wk_entity *spy = rig_find(r, "spy");
    wk_entity *shooter = wk_get(r->world, player);
    wk_sim_input(r->world, player, &(wk_move_command){}, RIG_STEP, r->time - 0.175);
    assert_ptr_equal(shoot_north(r, 2100, nullptr), spy);
    assert_null(shoot_north(r, 2100, shooter));
    assert_ptr_equal(shoot_north(r, 2065 + 7, shooter), spy);
    assert_null(shoot_north(r, 2065 + 9, shooter));
    wk_sim_input(r->world, player, &(wk_move_command){}, RIG_STEP, 0);
    assert_ptr_equal(shoot_north(r, 2000, shooter), spy);
    assert_true(wk_is(shoot_north(r, 4005, shooter), "func_wall"));
    rig_close(r);
}

TEST(a_moving_entity_sets_off_a_trigger_that_allows_it) {
    rig *r = rig_open(
        &wk_mod_entry,
        ENTITY(spy, KEY(targetname, "spy")) ENTITY(trigger_once, KEY(killtarget, "spy") BOX(50, -9, 0, 60, 9, 9))
            ENTITY(trigger_once, KEY(killtarget, "spy") KEY(spawnflags, "1") BOX(300, -9, 0, 310, 9, 9)));
    rig_run(r, 1);
    assert_non_null(rig_find(r, "spy"));
    rig_run(r, 1);
    assert_null(wk_find(r->world, "spy"));
    rig_close(r);
}

RUN_TESTS(cmocka_unit_test(rules_hear_of_players_and_commands),
          cmocka_unit_test(what_is_hidden_cannot_be_seen_read_or_named),
          cmocka_unit_test(chat_is_one_line_for_the_right_team),
          cmocka_unit_test(a_shot_hits_where_the_shooter_saw_its_target),
          cmocka_unit_test(a_moving_entity_sets_off_a_trigger_that_allows_it))
