// Text and sounds. The stock game declares their messages, and the stock client shows and plays them.
#include "sim/state.h"

static constexpr float EARSHOT = 1500.0f;

void wk_send_text(wk_world *world, wk_audience to, wk_text text) {
    char *lines = wk_copy_text(text.text), *end = lines;
    for (const char *c = lines; *c; c++) {
        const bool breaks = c[0] == '\\' && c[1] == 'n';
        *end++ = (char)(breaks ? '\n' : *c);
        c += breaks;
    }
    *end = '\0';
    text.text = lines;
    wk_send(world, "text", to, nullptr, &text);
    free(lines);
}

void wk_show_text(const wk_entity *self, const char *text) {
    if (text && *text && wk_record_of(self)->player)
        wk_send_text(self->world, (wk_audience){.player = self->id},
                     (wk_text){text, -1, 0.3f, {255, 255, 255, 255}, .holdtime = 2.5f, .fadeout = 0.5f});
}

void wk_send_sound(wk_world *world, wk_sound sound) {
    if (sound.sound && *sound.sound)
        wk_send(world, "sound", (wk_audience){.origin = sound.origin, .radius = sound.radius}, nullptr, &sound);
}

void wk_play_sound(const wk_entity *self, const char *path) {
    wk_send_sound(self->world, (wk_sound){path, wk_center(self), .volume = 1, .radius = EARSHOT, .pitch = 1});
}
