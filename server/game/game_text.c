#include "game/common.h"

enum { ALL_PLAYERS = 1 };

typedef struct {
    const char *message, *master;
    float x, y, fadein, holdtime, fadeout;
    wk_color color;
    int channel;
} text;

static void text_use(wk_entity *self, const wk_use *use) {
    const text *t = self->data;
    if (!wk_is_unlocked(self, t->master))
        return;
    const bool to_one = !(self->spawnflags & ALL_PLAYERS) && wk_is(use->activator, "player");
    wk_send_text(self->world, (wk_audience){.player = to_one ? use->activator->id : (wk_id){}},
                 (wk_text){t->message, t->x, t->y, t->color, t->fadein, t->holdtime, t->fadeout, t->channel});
    wk_fire_targets(self, use->activator);
}

#define KEY(member, ...) WK_FIELD(text, member, WK_KEY, __VA_ARGS__)

const wk_class wk_game_text_class = {
    .name = "game_text",
    .help = "Shows text to the player who sets it off or, if no player did, to all",
    .size = sizeof(text),
    WK_LOGIC_CLASS,
    .use = text_use,
    .fields = WK_FIELDS(WK_TARGET_KEYS, WK_SPAWNFLAGS({ALL_PLAYERS, "To all players"}), WK_MASTER_KEY(text),
                        KEY(message, .help = "The text. A backslash and n starts a new line"),
                        KEY(x, .init = "-1", .help = "From 0 at the left to 1; -1 is centred"),
                        KEY(y, .init = "-1", .help = "From 0 at the top to 1; -1 is centred"),
                        KEY(color, .init = "255 255 255", .help = "Its colour"),
                        KEY(fadein, .init = "0.3", .help = "Seconds"), KEY(holdtime, .init = "3", .help = "Seconds"),
                        KEY(fadeout, .init = "0.5", .help = "Seconds"),
                        KEY(channel, .init = "1", .help = "It replaces the text on this channel")),
};
