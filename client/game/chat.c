// Chat: the lines of the last few seconds, and the prompt.
#include "hud/stock.h"
#include "hud/style.h"

#include <string.h>

#define SHOWN_SECONDS 12
#define LINES 6

typedef struct {
    const char *name, *text;
    bool team;
} speech;

static const wk_message chat_message = {
    .name = "chat",
    .size = sizeof(speech),
    .fields = WK_FIELDS(WK_FIELD(speech, name, 0), WK_FIELD(speech, text, 0), WK_FIELD(speech, team, 0)),
};

typedef struct {
    char name[48], text[260];
    bool team;
    float seconds_left;
} line;

typedef struct {
    line lines[LINES]; // Newest first.
    bool to_team;
} chat;

static void start(wk_client *client, void *) {
    wk_bind(client, "chat", "enter t", "Say to everyone");
    wk_bind(client, "team_chat", "y", "Say to your team");
}

static bool action(wk_client *client, void *state, const char *name, bool down) {
    chat *self = state;
    const bool team = strcmp(name, "team_chat") == 0;
    if (!down || (!team && strcmp(name, "chat") != 0))
        return false;
    self->to_team = team;
    wk_prompt(client, team ? "Team" : "Say");
    return true;
}

static void answer(wk_client *client, void *state, const char *text) {
    const chat *self = state;
    wk_message say = chat_message;
    say.name = "say";
    if (text[0])
        wk_send_to_server(client, &say, nullptr, 0, &(speech){"", text, self->to_team});
}

static void hear(wk_client *, void *state, const wk_entity *, const void *data) {
    chat *self = state;
    const speech *said = data;
    memmove(self->lines + 1, self->lines, sizeof self->lines - sizeof(line));
    line *newest = self->lines;
    *newest = (line){.team = said->team, .seconds_left = SHOWN_SECONDS};
    wk_keep_text(newest->name, sizeof newest->name, said->name[0] ? said->name : "Server");
    wk_keep_text(newest->text, sizeof newest->text, said->text);
    for (char *feed; (feed = strchr(newest->text, '\n'));)
        *feed = ' '; // A line of its own could pass for another player's.
    wk_log(WK_INFO, "%s%s: %s", newest->name, newest->team ? " (to the team)" : "", newest->text);
}

static void update(wk_client *, void *state, float dt) {
    chat *self = state;
    for (int i = 0; i < LINES; i++)
        self->lines[i].seconds_left = fmaxf(self->lines[i].seconds_left - dt, 0);
}

static void draw(wk_client *client, void *state) {
    const chat *self = state;
    const wk_point size = wk_hud_size(client);
    wk_point at = {WK_HUD_MARGIN + 4, size.y * 0.6f};
    for (const line *shown = self->lines; shown < self->lines + LINES && shown->seconds_left > 0.01f; shown++) {
        const wk_text_style name = {16, wk_faded(shown->team ? WK_HUD_GOOD : WK_HUD_ACCENT, shown->seconds_left),
                                    .font = WK_FONT_BOLD, .shadow = true};
        const float indent = wk_hud_measure(client, shown->name, name).x + 8;
        const wk_text_style text = {16, wk_faded(WK_HUD_TEXT, shown->seconds_left),
                                    .wrap = fmaxf(size.x * 0.5f - indent, 200), .shadow = true};
        at.y -= wk_hud_measure(client, shown->text, text).y + 3;
        wk_hud_text(client, at, shown->name, name);
        wk_hud_text(client, (wk_point){at.x + indent, at.y}, shown->text, text);
    }
}

const wk_client_hooks wk_chat_hooks = {.name = "chat",
                                       .size = sizeof(chat),
                                       .handlers = WK_HANDLERS({&chat_message, hear}),
                                       .start = start,
                                       .update = update,
                                       .draw = draw,
                                       .action = action,
                                       .answer = answer};
