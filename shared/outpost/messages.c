#include "outpost/messages.h"

const wk_message wk_outpost_shot_message = {
    .name = "outpost_shot",
    .help = "The entity has fired, or used its tool",
    .size = sizeof(wk_outpost_shot),
    .flags = WK_UNRELIABLE,
    .fields = WK_FIELDS(WK_FIELD(wk_outpost_shot, from, 0, .precision = 1, .help = "The muzzle"),
                        WK_FIELD(wk_outpost_shot, to, 0, .precision = 1, .help = "What it hit"),
                        WK_FIELD(wk_outpost_shot, weapon, 0, .max = 3, .help = "0 bullet, 1 laser, 2 shell, 3 tool")),
};

const wk_message wk_outpost_blast_message = {
    .name = "outpost_blast",
    .help = "Something has blown up",
    .size = sizeof(wk_outpost_blast),
    .flags = WK_UNRELIABLE,
    .fields = WK_FIELDS(WK_FIELD(wk_outpost_blast, origin, 0, .precision = 1, .help = "Its middle"),
                        WK_FIELD(wk_outpost_blast, size, 0, .precision = 1, .help = "Its radius")),
};

const wk_message wk_outpost_notice_message = {
    .name = "outpost_notice",
    .help = "News for the player",
    .size = sizeof(wk_outpost_notice),
    .fields = WK_FIELDS(WK_FIELD(wk_outpost_notice, text, 0, .help = "One line"),
                        WK_FIELD(wk_outpost_notice, origin, 0, .help = "Where"),
                        WK_FIELD(wk_outpost_notice, alert, 0, .help = "It is urgent")),
};
