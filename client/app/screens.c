// What takes the keyboard from the game: a screen such as the menu, or a mod's one-line prompt.
#include "app/state.h"
#include "base/clock.h"
#include "base/text.h"
#include "ui/theme.h"

#include <ctype.h>

// After a cancelled prompt, so that a script that keeps asking cannot keep the player from the menu.
#define QUIET_TIME (WK_SECOND / 2)

void wk_client_show(wk_client *client, const wk_screen *screen) {
    if (screen && !client->screen && !client->cursor_owner)
        client->cursor = (wk_point){0.5f, 0.5f};
    client->screen = screen;
    if (screen)
        wk_controls_release(client);
}

const wk_screen *wk_client_screen(const wk_client *client) {
    return client->screen;
}

// Function keys and Alt's chords type nothing, so they keep their meanings.
static bool is_hotkey(const wk_event *event) {
    const bool function_key = event->text[0] == 'f' && isdigit((unsigned char)event->text[1]);
    return event->type == WK_EVENT_KEY_DOWN && (function_key || event->modifiers == WK_ALT);
}

bool wk_screen_event(wk_client *client, const wk_event *event) {
    const wk_screen *screen = client->screen;
    if (!screen || (is_hotkey(event) && !screen->takes_every_key))
        return false;
    if (event->type == WK_EVENT_KEY_UP)
        wk_controls_event(client, event);
    if (event->type == WK_EVENT_MOTION)
        client->cursor = (wk_point){event->x, event->y};
    const wk_point size = client->canvas.size;
    screen->event(screen->context, event, (wk_point){client->cursor.x * size.x, client->cursor.y * size.y});
    return true;
}

static void prompt_event(void *context, const wk_event *event, wk_point) {
    wk_client *client = context;
    if (wk_line_event(&client->prompt.line, event) || event->type != WK_EVENT_KEY_DOWN || event->repeat)
        return;
    const bool accepted = wk_same(event->text, "enter");
    const bool cancelled = wk_same(event->text, "escape");
    if (accepted || cancelled)
        wk_client_show(client, nullptr);
    if (cancelled)
        client->prompt.quiet_until = client->now + QUIET_TIME;
    const wk_line answer = client->prompt.line;
    if (accepted)
        WK_CALL_HOOK(client, client->prompt.asker, answer, answer.text);
}

static void prompt_draw(void *context, wk_canvas *canvas) {
    const wk_client *client = context;
    const float width = fminf(600, canvas->size.x - 32);
    const wk_rect box = {(canvas->size.x - width) / 2, canvas->size.y * 0.64f, width, 36};
    wk_canvas_rect(canvas, box, 6, WK_THEME_PANEL);
    const wk_point at = {box.x + 12, box.y + 8};
    const wk_text_style label = {17, WK_THEME_ACCENT, .font = WK_FONT_BOLD};
    const float indent = wk_canvas_text(canvas, at, client->prompt.label, label).x + 10;
    wk_line_draw(&client->prompt.line, canvas, (wk_point){at.x + indent, at.y}, width - indent - 24,
                 (wk_text_style){17, WK_THEME_TEXT}, false);
}

void wk_prompt(wk_client *client, const char *label) {
    if (client->screen || client->now < client->prompt.quiet_until)
        return;
    client->prompt = (wk_prompt_state){{client, prompt_event, prompt_draw, .keeps_mouse = true}, client->active};
    wk_set_text(client->prompt.label, sizeof client->prompt.label, label);
    client->screen = &client->prompt.screen;
    client->release_due = true; // Not now: a hook is running, and releasing runs hooks.
}

void wk_client_type(wk_client *client, const char *text) {
    for (size_t typed = 0; *text && typed < WK_LINE_SIZE; typed++) {
        wk_event event = {WK_EVENT_TEXT};
        const char *character = text;
        wk_next_character(&text);
        memcpy(event.text, character, (size_t)(text - character));
        wk_client_event(client, &event);
    }
}
