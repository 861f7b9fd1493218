#include "app/bindings.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <welkin/math.h>

static const struct {
    const char *prefix;
    unsigned bit;
} modifiers[] = {{"ctrl+", WK_CTRL}, {"alt+", WK_ALT}, {"shift+", WK_SHIFT}};

static bool take_modifier(const char **text, wk_chord *chord) {
    for (size_t i = 0; i < WK_COUNT(modifiers); i++)
        if (wk_starts_with(*text, modifiers[i].prefix)) {
            chord->modifiers |= modifiers[i].bit;
            *text += strlen(modifiers[i].prefix);
            return true;
        }
    return false;
}

bool wk_chord_parse(const char *text, wk_chord *chord) {
    *chord = (wk_chord){};
    while (take_modifier(&text, chord))
        continue;
    for (size_t i = 0; text[i] && i < sizeof chord->key - 1; i++)
        chord->key[i] = wk_lower(text[i]);
    return wk_is_key_name(text);
}

void wk_chord_text(const wk_chord *chord, char text[WK_CHORD_TEXT_SIZE]) {
    int length = 0;
    for (size_t i = 0; i < WK_COUNT(modifiers); i++)
        if (chord->modifiers & modifiers[i].bit)
            length += snprintf(text + length, WK_CHORD_TEXT_SIZE - length, "%s", modifiers[i].prefix);
    snprintf(text + length, WK_CHORD_TEXT_SIZE - length, "%s", chord->key);
}

void wk_chord_label(const wk_chord *chord, char label[WK_CHORD_TEXT_SIZE]) {
    static const char *const familiar[][2] = {
        {"mouse1", "left click"}, {"mouse2", "right click"}, {"mouse3", "middle click"}, {"grave", "`"},
        {"escape", "esc"},        {"left_bracket", "["},     {"right_bracket", "]"},     {"minus", "-"},
        {"equals", "="},          {"left_shift", "shift"},   {"left_ctrl", "ctrl"}};
    wk_chord shown = *chord;
    for (size_t i = 0; i < WK_COUNT(familiar); i++)
        if (wk_same(chord->key, familiar[i][0]))
            wk_set_text(shown.key, sizeof shown.key, familiar[i][1]);
    wk_chord_text(&shown, label);
    for (char *letter = label; *letter; letter++)
        if (letter == label || letter[-1] == '+')
            *letter = (char)toupper((unsigned char)*letter);
        else if (*letter == '_')
            *letter = ' ';
}

static void read_keys(wk_action *action, const char *keys) {
    free(action->keys);
    action->keys = wk_copy_text(keys);
    memset(action->chords, 0, sizeof action->chords);
    char *words = wk_copy_text(keys), *rest = words;
    int count = 0;
    for (const char *word; count <= WK_MAX_CHORDS && (word = strtok_r(rest, " \t,", &rest));) {
        wk_chord chord;
        if (!wk_chord_parse(word, &chord))
            wk_log(WK_WARNING, "%s: there is no key \"%s\"", action->setting, word);
        else if (count++ < WK_MAX_CHORDS)
            action->chords[count - 1] = chord;
        else
            wk_log(WK_WARNING, "%s: an action has at most %d keys", action->setting, WK_MAX_CHORDS);
    }
    free(words);
}

void wk_bindings_refresh(wk_bindings *bindings) {
    WK_EACH (action, bindings->actions) {
        const char *keys = wk_settings_text(bindings->settings, action->setting);
        if (strcmp(keys, action->keys) != 0)
            read_keys(action, keys);
    }
}

bool wk_is_plain_name(const char *name) {
    const size_t length = strlen(name);
    return length && length < WK_ACTION_NAME_SIZE && strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

bool wk_bindings_add(wk_bindings *bindings, const void *owner, const char *name, const char *keys, const char *help,
                     wk_error *err) {
    if (!wk_is_plain_name(name))
        return wk_fail(err, WK_NOWHERE, "action \"%.64s\": expected up to %d lower-case letters, digits and _", name,
                       WK_ACTION_NAME_SIZE - 1);
    if (wk_bindings_find(bindings, name))
        return true;
    if (bindings->actions.count == WK_MAX_ACTIONS)
        return wk_fail(err, WK_NOWHERE, "action \"%s\": there are already %d actions", name, WK_MAX_ACTIONS);
    wk_action action = {.owner = owner};
    wk_set_text(action.name, sizeof action.name, name);
    snprintf(action.setting, sizeof action.setting, "key_%s", name);
    wk_settings_declare(bindings->settings, &(wk_setting_def){action.setting, WK_SETTING_TEXT, keys, help}, 1);
    read_keys(&action, wk_settings_text(bindings->settings, action.setting));
    WK_PUSH(bindings->actions, action);
    return true;
}

void wk_bindings_remove(wk_bindings *bindings, const void *owner) {
    size_t kept = 0;
    WK_EACH (action, bindings->actions) {
        if (action->owner == owner)
            free(action->keys);
        else
            bindings->actions.items[kept++] = *action;
    }
    bindings->actions.count = kept;
}

void wk_bindings_free(wk_bindings *bindings) {
    WK_EACH (action, bindings->actions)
        free(action->keys);
    WK_RELEASE(bindings->actions);
}

wk_action *wk_bindings_find(const wk_bindings *bindings, const char *name) {
    WK_EACH (action, bindings->actions)
        if (wk_same(action->name, name))
            return action;
    return nullptr;
}

// How many modifiers the action's closest chord shares with the press; -1 if none fits.
static int closeness(const wk_action *action, const wk_chord *pressed) {
    int best = -1;
    for (const wk_chord *chord = action->chords; chord < action->chords + WK_MAX_CHORDS; chord++)
        if (strcmp(chord->key, pressed->key) == 0 && !(chord->modifiers & ~pressed->modifiers))
            best = WK_MAX(best, __builtin_popcount(chord->modifiers));
    return best;
}

bool wk_bindings_start(const wk_bindings *bindings, const wk_action *action, const wk_chord *pressed) {
    const int own = closeness(action, pressed);
    if (own < 0)
        return false;
    WK_EACH (rival, bindings->actions)
        if (closeness(rival, pressed) > own)
            return false;
    return true;
}
