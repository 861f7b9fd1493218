#include "rig.h"

#include "game/stock.h"
#include "sim/sim.h"

static void keep_warning(void *context, wk_severity, wk_where, const char *line) {
    wk_print(context, "%s\n", line);
}

rig *rig_open(const wk_mod *mod, const char *entities) {
    rig *r = WK_NEW(rig, 1);
    r->settings = wk_settings_create();
    r->console = wk_console_create(r->settings);
    r->report = (wk_report){keep_warning, &r->warnings};
    const wk_mod *const mods[] = {&wk_stock_game, mod};
    const wk_sim_options options = {mods, mod ? 2 : 1, .settings = r->settings, .console = r->console,
                                    .report = &r->report};
    r->world = wk_sim_create(&options, &r->err);
    assert_ok(r->world != nullptr, &r->err);
    if (entities) {
        char *text = wk_format("%s%s", RIG_WORLD, entities);
        assert_ok(wk_sim_load_text(r->world, "test.map", text, &r->err), &r->err);
        free(text);
    }
    return r;
}

void rig_close(rig *r) {
    wk_sim_destroy(r->world);
    wk_console_destroy(r->console);
    wk_settings_destroy(r->settings);
    wk_buffer_free(&r->warnings);
    wk_buffer_free(&r->answer);
    wk_buffer_free(&r->heard);
    free(r);
}

void rig_set_mod(rig *r, const wk_mod *mod) {
    const wk_mod *const mods[] = {&wk_stock_game, mod};
    assert_ok(wk_sim_set_mods(r->world, mods, mod ? 2 : 1, &r->err), &r->err);
}

static void hear(rig *r, const wk_outgoing *message) {
    wk_arena arena = {};
    wk_letter letter;
    assert_ok(wk_letter_read(&letter, wk_sim_classes(r->world), message->bytes, message->size, &arena, &r->err),
              &r->err);
    wk_print(&r->heard, "%s", letter.info->message.name);
    for (const wk_field *field = letter.info->message.fields; field && field->name; field++) {
        wk_print(&r->heard, " ");
        wk_print_field(&r->heard, letter.data, field);
    }
    wk_print(&r->heard, "\n");
    wk_arena_free(&arena);
}

void rig_tick(rig *r) {
    r->time += 0.05;
    r->result = wk_sim_tick(r->world, r->time, RIG_STEP);
    for (size_t i = 0; i < r->result->message_count; i++)
        hear(r, &r->result->messages[i]);
}

void rig_run(rig *r, float seconds) {
    for (long ticks = lroundf(seconds / RIG_STEP); ticks > 0; ticks--)
        rig_tick(r);
}

wk_entity *rig_find(rig *r, const char *targetname) {
    wk_entity *entity = wk_find(r->world, targetname);
    if (!entity)
        fail_msg("nothing is called %s", targetname);
    return entity;
}

const char *rig_command(rig *r, const char *line) {
    wk_buffer_truncate(&r->answer, 0);
    assert_ok(wk_console_run(r->console, line, &r->answer, &r->err), &r->err);
    return wk_buffer_text(&r->answer);
}

wk_id rig_join(rig *r) {
    const wk_id player = wk_sim_join(r->world, "Ada");
    assert_int_not_equal(player.bits, 0);
    return player;
}

void rig_play(rig *r, wk_id player, float yaw, float forward, unsigned buttons, float seconds) {
    const wk_move_command command = {
        .yaw = wk_move_angle(yaw), .forward = (int8_t)(127 * forward), .buttons = (uint16_t)buttons};
    for (long ticks = lroundf(seconds / RIG_STEP); ticks > 0; ticks--) {
        wk_sim_input(r->world, player, &command, RIG_STEP, r->time);
        rig_tick(r);
    }
}

bool rig_send(rig *r, wk_id player, const char *message, const wk_id *to, size_t count, const char *values) {
    const wk_message_info *info = wk_message_find(wk_sim_classes(r->world), message);
    assert_non_null(info);
    void *data = wk_copy(info->defaults, info->message.size);
    char *list = wk_copy_text(values), *rest = list;
    for (char *text; (text = strsep(&rest, ";")) && *text;) {
        const wk_field *field = wk_field_find(info->message.fields, strsep(&text, "="));
        wk_value value;
        assert_true(field && wk_value_parse(field, text, &value));
        wk_field_set(data, field, value);
    }
    wk_buffer bytes = {};
    assert_ok(wk_letter_write(&(wk_letter){info, to, count, data}, &bytes, &r->err), &r->err);
    const bool accepted = wk_sim_receive(r->world, player, bytes.data, bytes.size, &r->err);
    wk_buffer_free(&bytes);
    free(list);
    free(data);
    return accepted;
}
