// The messages behind wk_send_text and wk_send_sound.
#include "game/common.h"

const wk_message wk_text_declaration = {
    .name = "text",
    .help = "Shows text on the screen",
    .size = sizeof(wk_text),
    .fields = WK_FIELDS(
        WK_FIELD(wk_text, text, 0), WK_FIELD(wk_text, x, 0, .init = "-1", .help = "From 0 to 1; -1 is centred"),
        WK_FIELD(wk_text, y, 0, .init = "-1", .help = "From 0 to 1; -1 is centred"),
        WK_FIELD(wk_text, color, 0, .init = "255 255 255"), WK_FIELD(wk_text, fadein, 0, .help = "Seconds"),
        WK_FIELD(wk_text, holdtime, 0, .init = "3", .help = "Seconds"),
        WK_FIELD(wk_text, fadeout, 0, .help = "Seconds"),
        WK_FIELD(wk_text, channel, 0, .help = "It replaces the text on this channel")),
};

const wk_message wk_sound_declaration = {
    .name = "sound",
    .help = "Plays a sound once",
    .size = sizeof(wk_sound),
    .flags = WK_UNRELIABLE,
    .fields = WK_FIELDS(WK_FIELD(wk_sound, sound, 0, .kind = WK_KIND_SOUND), WK_FIELD(wk_sound, origin, 0),
                        WK_FIELD(wk_sound, volume, 0, .init = "1", .help = "From 0 to 1"),
                        WK_FIELD(wk_sound, radius, 0, .help = "It is silent beyond this; 0 is heard everywhere"),
                        WK_FIELD(wk_sound, pitch, 0, .init = "1", .help = "Multiplies its speed")),
};
