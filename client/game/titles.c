// Text that the server puts on the screen, as game_text does.
#include "hud/stock.h"
#include "hud/style.h"

#define CHANNELS 8

typedef struct {
    const char *text;
    float x, y;
    wk_color color;
    float fadein, holdtime, fadeout;
    int channel;
} cue;

static const wk_message text_message = {
    .name = "text",
    .size = sizeof(cue),
    .fields = WK_FIELDS(WK_FIELD(cue, text, 0), WK_FIELD(cue, x, 0), WK_FIELD(cue, y, 0), WK_FIELD(cue, color, 0),
                        WK_FIELD(cue, fadein, 0), WK_FIELD(cue, holdtime, 0), WK_FIELD(cue, fadeout, 0),
                        WK_FIELD(cue, channel, 0)),
};

typedef struct {
    cue look;
    char text[1024];
    float age;
} title;

static void receive(wk_client *, void *state, const wk_entity *, const void *data) {
    const cue *given = data;
    title *shown = (title *)state + (unsigned)given->channel % CHANNELS;
    *shown = (title){*given};
    shown->look.text = nullptr;
    wk_keep_text(shown->text, sizeof shown->text, given->text);
}

static void update(wk_client *, void *state, float dt) {
    for (title *shown = state; shown < (title *)state + CHANNELS; shown++)
        shown->age += dt;
}

static float opacity(const title *shown) {
    const float left = shown->look.fadein + shown->look.holdtime + shown->look.fadeout - shown->age;
    if (shown->age < shown->look.fadein)
        return shown->age / shown->look.fadein;
    return left <= 0 ? 0 : left < shown->look.fadeout ? left / shown->look.fadeout : 1;
}

// As in Half-Life, -1 centres, and other negative shares count from the far edge.
static float place(float share, float room, float extent) {
    const float start = share == -1 ? (room - extent) / 2 : share < 0 ? (1 + share) * room - extent : share * room;
    return WK_CLAMP(start, 0, room - extent);
}

static void draw(wk_client *client, void *state) {
    const wk_point size = wk_hud_size(client);
    for (const title *shown = state; shown < (title *)state + CHANNELS; shown++) {
        wk_color color = shown->look.color;
        color.a = 255;
        const bool centred = shown->look.x == -1;
        const wk_text_style style = {22, wk_faded(color, opacity(shown)), centred ? WK_ALIGN_CENTER : WK_ALIGN_LEFT,
                                     .wrap = size.x * 0.8f, .shadow = true};
        if (!shown->text[0] || !style.color.a)
            continue;
        const wk_point extent = wk_hud_measure(client, shown->text, style);
        const float clear_of_crosshair = centred && shown->look.y == -1 ? extent.y / 2 + 32 : 0;
        const wk_point at = {centred ? size.x / 2 : place(shown->look.x, size.x, extent.x),
                             fmaxf(place(shown->look.y, size.y, extent.y) - clear_of_crosshair, 0)};
        wk_hud_text(client, at, shown->text, style);
    }
}

const wk_client_hooks wk_titles_hooks = {.name = "titles",
                                         .size = CHANNELS * sizeof(title),
                                         .handlers = WK_HANDLERS({&text_message, receive}),
                                         .update = update,
                                         .draw = draw};
