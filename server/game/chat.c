// Chat: players say things to the server, which repeats them with the speaker's name.
#include "game/common.h"

enum { MAX_CHAT_BYTES = 256 };

typedef struct {
    const char *text;
    bool team;
} say;

typedef struct {
    const char *name, *text;
    bool team;
} chat;

static void receive_say(const wk_delivery *delivery) {
    const say *said = delivery->data;
    // One line only, so that nobody can put words in another's mouth.
    char text[MAX_CHAT_BYTES + 1] = {};
    for (size_t i = 0; i < MAX_CHAT_BYTES && said->text[i]; i++)
        text[i] = (char)((unsigned char)said->text[i] < ' ' ? ' ' : said->text[i]);
    const chat line = {wk_get_string(delivery->sender, "name"), text, said->team};
    wk_log(WK_INFO, "%s%s: %s", line.name, line.team ? " (to the team)" : "", text);
    wk_audience to = {.team = said->team ? delivery->sender->team : 0};
    if (said->team && !to.team)
        to.player = delivery->sender->id;
    wk_send(delivery->world, "chat", to, nullptr, &line);
}

const wk_message wk_say_declaration = {
    .name = "say",
    .help = "What a player types",
    .size = sizeof(say),
    .flags = WK_TO_SERVER,
    .rate = 3,
    .receive = receive_say,
    .fields = WK_FIELDS(WK_FIELD(say, text, 0, .min = 1, .max = MAX_CHAT_BYTES),
                        WK_FIELD(say, team, 0, .help = "To the team only")),
};

const wk_message wk_chat_declaration = {
    .name = "chat",
    .help = "A line of chat",
    .size = sizeof(chat),
    .fields = WK_FIELDS(WK_FIELD(chat, name, 0, .help = "The speaker's; empty for the server"), WK_FIELD(chat, text, 0),
                        WK_FIELD(chat, team, 0, .help = "To the team only")),
};
