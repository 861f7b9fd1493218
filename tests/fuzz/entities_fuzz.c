// A map's entities, loaded and played; then, after a zero byte, messages from a client, each led by its length.
#include "fuzz.h"
#include "game/stock.h"
#include "sim/sim.h"

static void ignore(void *, wk_severity, wk_where, const char *) {
}

static void play(wk_world *world, wk_reader *messages) {
    const wk_id player = wk_sim_join(world, "fuzz");
    for (int tick = 1; tick <= 12; tick++) {
        if (tick % 4 == 2)
            WK_FOR (entity, wk_find_by_class(world, nullptr)) {
                wk_use_entity(entity, (wk_use){.activator = wk_get(world, player)});
                wk_damage(entity, nullptr, 1);
            }
        const size_t size = wk_take_u8(messages);
        const uint8_t *message = wk_take(messages, size, 1);
        if (message)
            wk_sim_receive(world, player, message, size, nullptr);
        wk_sim_input(world, player, &(wk_move_command){.forward = 127, .buttons = tick % 2 * WK_BUTTON_USE}, 0.25f, 0);
        wk_sim_tick(world, tick * 0.25, 0.25f);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const wk_mod *const mods[] = {&wk_stock_game};
    const wk_report quiet = {ignore};
    char *text = wk_copy(data, size);
    const size_t length = strlen(text);
    wk_reader messages = wk_reader_of(data + length, size - length);
    wk_take_u8(&messages);
    wk_world *world = wk_sim_create(&(wk_sim_options){mods, 1, .report = &quiet}, nullptr);
    if (wk_sim_load_text(world, "/nonexistent/maps/fuzz.map", text, nullptr)) {
        play(world, &messages);
        wk_sim_set_mods(world, mods, 1, nullptr);
        wk_sim_load_text(world, "/nonexistent/maps/fuzz.map", text, nullptr);
    }
    wk_sim_destroy(world);
    free(text);
    return 0;
}
