#include "menu/terminal.h"

#include "base/text.h"
#include "ui/line.h"
#include "ui/theme.h"

enum { KEPT_LINES = 1024, KEPT_COMMANDS = 32, LONGEST_LINE = 2000, PAGE = 8 };

typedef struct {
    char *text;
    wk_color color;
} output;

struct wk_terminal {
    wk_client *client;
    const wk_settings *settings;
    wk_screen screen;
    wk_line line;
    output lines[KEPT_LINES]; // A ring.
    int next_line, scrolled;
    wk_line history[KEPT_COMMANDS]; // Newest first.
    int recalled;                   // From 1; 0 is the line being typed.
};

static void print(wk_terminal *self, const char *text, wk_color color) {
    while (*text) {
        const size_t length = strcspn(text, "\n"), kept = WK_MIN(length, LONGEST_LINE);
        free(self->lines[self->next_line].text);
        self->lines[self->next_line] = (output){wk_copy(text, kept), color};
        self->next_line = (self->next_line + 1) % KEPT_LINES;
        text += length + (text[length] == '\n');
    }
    self->scrolled = 0;
}

static bool names_secret(const wk_terminal *self, const char *line) {
    for (size_t i = 0; wk_settings_at(self->settings, i); i++)
        if (wk_settings_at(self->settings, i)->secret && strcasestr(line, wk_settings_at(self->settings, i)->name))
            return true;
    return false;
}

static void run(wk_terminal *self) {
    const wk_line typed = self->line;
    self->line = (wk_line){};
    self->recalled = 0;
    if (!typed.text[0])
        return;
    if (!names_secret(self, typed.text)) {
        memmove(self->history + 1, self->history, sizeof self->history - sizeof(wk_line));
        wk_line_set(&self->history[0], typed.text);
        print(self, typed.text, WK_THEME_ACCENT);
    }
    wk_buffer answer = {};
    wk_error err;
    const bool ok = wk_console_run(wk_client_console(self->client), typed.text, &answer, &err);
    print(self, wk_buffer_text(&answer), WK_THEME_TEXT);
    if (!ok)
        print(self, err.text, WK_THEME_ERROR);
    wk_buffer_free(&answer);
}

static void recall(wk_terminal *self, int step) {
    const int place = WK_CLAMP(self->recalled + step, 0, KEPT_COMMANDS);
    if (place && !self->history[place - 1].text[0])
        return;
    self->recalled = place;
    self->line = place ? self->history[place - 1] : (wk_line){};
}

typedef struct {
    const char *typed;
    wk_line shared; // What all the matches start with.
    wk_buffer matches;
    int count;
} completion;

static void offer(completion *search, const char *name) {
    if (!wk_starts_with(name, search->typed))
        return;
    if (!search->count++)
        wk_line_set(&search->shared, name);
    while (!wk_starts_with(name, search->shared.text))
        search->shared.text[--search->shared.caret] = 0;
    wk_print(&search->matches, "%s  ", name);
}

static void complete(wk_terminal *self) {
    completion search = {self->line.text};
    const wk_console *console = wk_client_console(self->client);
    for (size_t i = 0; wk_console_at(console, i); i++)
        offer(&search, wk_console_at(console, i)->name);
    for (size_t i = 0; wk_settings_at(self->settings, i); i++)
        offer(&search, wk_settings_at(self->settings, i)->name);
    if (search.count)
        self->line = search.shared;
    if (search.count == 1)
        wk_line_event(&self->line, &(wk_event){WK_EVENT_TEXT, " "});
    else
        print(self, wk_buffer_text(&search.matches), WK_THEME_DIM);
    wk_buffer_free(&search.matches);
}

bool wk_is_console_key(const wk_client *client, const wk_event *event) {
    const wk_bindings *bindings = wk_client_bindings(client);
    wk_chord chord = {.modifiers = event->modifiers};
    wk_set_text(chord.key, sizeof chord.key, event->text);
    return event->type != WK_EVENT_TEXT && wk_bindings_start(bindings, wk_bindings_find(bindings, "console"), &chord);
}

static void scroll(wk_terminal *self, int lines) {
    const int printed = self->lines[self->next_line].text ? KEPT_LINES : self->next_line;
    self->scrolled = WK_CLAMP(self->scrolled + lines, 0, printed - 1);
}

static void on_event(void *context, const wk_event *event, wk_point) {
    wk_terminal *self = context;
    const char *key = event->text;
    if (wk_line_event(&self->line, event) || event->type != WK_EVENT_KEY_DOWN)
        return;
    if ((wk_same(key, "escape") || wk_is_console_key(self->client, event)) && !event->repeat)
        wk_client_show(self->client, nullptr);
    else if (wk_same(key, "enter"))
        run(self);
    else if (wk_same(key, "tab"))
        complete(self);
    else if (wk_same(key, "up") || wk_same(key, "down"))
        recall(self, wk_same(key, "up") ? 1 : -1);
    else if (wk_same(key, "pageup") || wk_same(key, "pagedown"))
        scroll(self, wk_same(key, "pageup") ? PAGE : -PAGE);
    else if (wk_starts_with(key, "wheel_"))
        scroll(self, wk_same(key, "wheel_up") ? 2 : -2);
}

static void on_draw(void *context, wk_canvas *canvas) {
    const wk_terminal *self = context;
    const float margin = 12, bottom = canvas->size.y * 0.55f, width = canvas->size.x - 2 * margin;
    wk_canvas_rect(canvas, (wk_rect){0, 0, canvas->size.x, bottom}, 0, WK_THEME_PANEL);
    wk_canvas_rect(canvas, (wk_rect){0, bottom, canvas->size.x, 2}, 0, WK_THEME_ACCENT);
    wk_text_style style = {14, WK_THEME_TEXT, .font = WK_FONT_MONO};
    wk_point at = {margin, bottom - 26};
    wk_canvas_text(canvas, at, ">", style);
    wk_line_draw(&self->line, canvas, (wk_point){at.x + 16, at.y}, width - 16, style, false);
    at.y -= 6;
    style.wrap = width;
    for (int age = self->scrolled; age < KEPT_LINES && at.y > 0; age++) {
        const output *shown = &self->lines[(self->next_line + KEPT_LINES - 1 - age) % KEPT_LINES];
        if (!shown->text)
            break;
        style.color = shown->color;
        at.y -= wk_canvas_measure(canvas, shown->text, style).y;
        wk_canvas_text(canvas, at, shown->text, style);
    }
}

static bool run_console(void *context, const wk_call *) {
    wk_terminal *self = context;
    wk_client_show(self->client, &self->screen);
    return true;
}

wk_terminal *wk_terminal_create(wk_client *client, const wk_settings *settings) {
    static const wk_console_command command = {"console", "", "Open the console in the window", 0, 0, run_console};
    wk_terminal *self = WK_NEW(wk_terminal, 1);
    self->client = client;
    self->settings = settings;
    self->screen = (wk_screen){self, on_event, on_draw};
    print(self, "Type help or settings. Tab completes a name.", WK_THEME_DIM);
    wk_console_add(wk_client_console(client), &command, 1, self);
    return self;
}

void wk_terminal_destroy(wk_terminal *terminal) {
    if (wk_client_screen(terminal->client) == &terminal->screen)
        wk_client_show(terminal->client, nullptr);
    wk_console_remove(wk_client_console(terminal->client), terminal);
    for (int i = 0; i < KEPT_LINES; i++)
        free(terminal->lines[i].text);
    free(terminal);
}
