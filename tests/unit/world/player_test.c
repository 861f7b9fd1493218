#include "levels.h"
#include "world/player.h"

static const wk_move_command idle = {}, east = {.forward = 127}, jump = {.buttons = WK_MOVE_JUMP};

typedef struct {
    wk_level *level;
    wk_space space;
    wk_player_state player;
    int rate;
    float highest;
} run;

static void hold(run *r, wk_move_command command, float seconds) {
    for (int i = 0; i < (int)lrintf(seconds * (float)r->rate); i++) {
        wk_player_move(&r->space, &r->player, &command, 1 / (float)r->rate);
        r->highest = fmaxf(r->highest, r->player.origin.z);
    }
}

static run start(wk_buffer *text, int rate) {
    run r = {.level = wk_finish_level(text), .rate = rate};
    r.space.level = r.level;
    r.player = wk_player_start(&r.space, wk_vec(0, 0, 24));
    hold(&r, idle, 0.5f);
    return r;
}

// A floor with one block on it, from 100 units east of the start.
static run before_block(float bottom, float top, const char *texture, int rate) {
    wk_buffer text = wk_write_floor();
    wk_write_box(&text, wk_vec(100, -500, bottom), wk_vec(2000, 500, top), texture);
    return start(&text, rate);
}

#define AT_EACH_RATE(rate) for (int rate = 10; (rate) < 1000; (rate) *= 3)

TEST(runs_stops_and_jumps_as_in_half_life) {
    AT_EACH_RATE(rate) {
        run r = before_block(900, 910, "roof", rate);
        hold(&r, (wk_move_command){.forward = 127, .left = -128}, 1);
        assert_float_equal(wk_length(r.player.velocity), WK_PLAYER_SPEED, 0.1);
        hold(&r, idle, 1);
        assert_float_equal(wk_length(r.player.velocity), 0, 0);
        hold(&r, jump, 1);
        assert_float_equal(r.highest, 45, 0.6);
        assert_true(r.player.flags & WK_PLAYER_ON_GROUND);
        wk_level_free(r.level);
    }
}

TEST(climbs_steps_but_not_walls) {
    AT_EACH_RATE(rate) {
        for (int height = 18; height <= 19; height++) {
            run r = before_block(0, (float)height, "step", rate);
            hold(&r, east, 1);
            assert_float_equal(r.player.origin.z, height == 18 ? 18 : 0, 0.05);
            assert_true(height == 18 ? r.player.origin.x > 250 : r.player.origin.x < 84);
            wk_level_free(r.level);
        }
    }
}

TEST(walks_up_and_down_slopes_but_not_up_cliffs) {
    AT_EACH_RATE(rate) {
        for (int rise = 900; rise <= 1200; rise += 300) {
            wk_buffer text = wk_write_floor();
            wk_write_ramp(&text, wk_vec(50, -500, 0), wk_vec(1050, 500, (float)rise));
            run r = start(&text, rate);
            hold(&r, east, 2);
            assert_true(rise == 900 ? r.highest > 450 : r.highest < 5);
            hold(&r, (wk_move_command){.forward = 127, .buttons = WK_MOVE_JUMP}, rise == 900 ? 0 : 5);
            assert_true(rise == 900 || r.highest < 60);
            hold(&r, (wk_move_command){.forward = -127}, 1);
            assert_true(r.player.flags & WK_PLAYER_ON_GROUND);
            wk_level_free(r.level);
        }
    }
}

TEST(crouches_under_things_and_onto_ledges) {
    const wk_move_command crawl = {.forward = 127, .buttons = WK_MOVE_CROUCH};
    AT_EACH_RATE(rate) {
        run r = before_block(40, 100, "roof", rate);
        hold(&r, crawl, 2);
        hold(&r, idle, 1);
        assert_true(r.player.origin.x > 150 && r.player.flags & WK_PLAYER_CROUCHED && r.player.eye_height == 30);
        wk_level_free(r.level);

        r = before_block(0, 58, "ledge", rate);
        hold(&r, east, 1);
        hold(&r, jump, 0.1f);
        hold(&r, crawl, 1);
        assert_float_equal(r.player.origin.z, 58, 0.05);
        wk_level_free(r.level);
    }
}

TEST(climbs_a_ladder_and_jumps_off_it) {
    const wk_obstacle ladder = {.id = 1, .box = {{96, -16, 0}, {100, 16, 400}}, .fill = WK_FILL_LADDER};
    AT_EACH_RATE(rate) {
        run r = before_block(0, 400, "wall", rate);
        r.space = (wk_space){r.level, &ladder, 1};
        hold(&r, east, 1.5f);
        hold(&r, idle, 1);
        assert_true(r.player.flags & WK_PLAYER_ON_LADDER && r.player.origin.z > 200);
        const wk_player_state halfway = r.player;
        hold(&r, jump, 2);
        assert_true(r.player.origin.x < 0 && r.player.origin.z < 1);
        r.player = halfway;
        hold(&r, east, 3);
        assert_true(r.player.origin.x > 150 && r.player.origin.z > 399);
        wk_level_free(r.level);
    }
}

TEST(swims_drifts_and_climbs_out) {
    AT_EACH_RATE(rate) {
        wk_buffer text = wk_write_floor();
        wk_write_box(&text, wk_vec(-500, -2000, 0), wk_vec(100, 2000, 200), "!cur_90");
        wk_write_box(&text, wk_vec(100, -2000, 0), wk_vec(2000, 2000, 212), "bank");
        run r = start(&text, rate);
        assert_true(r.player.flags & WK_PLAYER_SWIMMING && r.player.origin.y > 50);
        hold(&r, jump, 3);
        assert_float_equal(r.player.origin.z, 200 - 36, 15);
        hold(&r, (wk_move_command){.forward = 127, .buttons = WK_MOVE_JUMP}, 3);
        assert_true(r.player.origin.x > 150 && r.player.origin.z > 211);
        wk_level_free(r.level);
    }
}

TEST(stands_on_an_obstacle_and_is_freed_when_it_rises) {
    run r = before_block(900, 910, "roof", 60);
    wk_obstacle lift = {.id = 9, .box = {{-64, -64, -8}, {64, 64, 0}}, .fill = WK_FILL_SOLID};
    r.space = (wk_space){r.level, &lift, 1};
    for (int i = 0; i < 50; i++) {
        lift.origin.z += 3;
        const wk_move_events events = wk_player_move(&r.space, &r.player, &idle, 0.02f);
        assert_true(r.player.ground == 9 && events.touched_count == 1 && events.touched[0] == 9);
    }
    assert_float_equal(r.player.origin.z, 150, 0.05);
    assert_true(r.player.origin.x == 0 && r.player.origin.y == 0);
    wk_level_free(r.level);
}

TEST(a_state_that_is_not_numbers_recovers) {
    run r = before_block(900, 910, "roof", 60);
    r.player.velocity = r.player.origin = r.player.drift = wk_vec(NAN, INFINITY, NAN);
    hold(&r, east, 1);
    assert_true(isfinite(wk_length(r.player.origin)) && isfinite(wk_length(r.player.velocity)));
    wk_level_free(r.level);
}

RUN_TESTS(cmocka_unit_test(runs_stops_and_jumps_as_in_half_life), cmocka_unit_test(climbs_steps_but_not_walls),
          cmocka_unit_test(walks_up_and_down_slopes_but_not_up_cliffs),
          cmocka_unit_test(crouches_under_things_and_onto_ledges), cmocka_unit_test(climbs_a_ladder_and_jumps_off_it),
          cmocka_unit_test(swims_drifts_and_climbs_out),
          cmocka_unit_test(stands_on_an_obstacle_and_is_freed_when_it_rises),
          cmocka_unit_test(a_state_that_is_not_numbers_recovers))
