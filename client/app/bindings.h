/// Which keys do what. An action's keys are the setting `key_ACTION`, such as "w up" or "alt+b".
#pragma once

#include "base/memory.h"
#include "base/settings.h"
#include "platform/event.h"

enum { WK_MAX_ACTIONS = 256, WK_MAX_CHORDS = 4, WK_ACTION_NAME_SIZE = 32, WK_CHORD_TEXT_SIZE = 64 };

typedef struct {
    char key[WK_KEY_NAME_SIZE];
    unsigned modifiers;
} wk_chord;

typedef struct {
    char name[WK_ACTION_NAME_SIZE];
    char setting[WK_ACTION_NAME_SIZE + 4];
    const void *owner;
    wk_chord chords[WK_MAX_CHORDS];
    char *keys;                     ///< The text that `chords` was read from.
    char held_by[WK_KEY_NAME_SIZE]; ///< The key that holds it down, or "".
    bool taken;                     ///< A hook kept the press to itself.
} wk_action;

/// Zeroed, with `settings`, is empty.
typedef struct {
    wk_settings *settings;
    WK_ARRAY(wk_action) actions;
} wk_bindings;

/// True for up to 31 lower-case letters, digits and underscores.
bool wk_is_plain_name(const char *name);
/// Does nothing if the action exists.
bool wk_bindings_add(wk_bindings *bindings, const void *owner, const char *name, const char *keys, const char *help,
                     wk_error *err);
void wk_bindings_remove(wk_bindings *bindings, const void *owner);
void wk_bindings_free(wk_bindings *bindings);
/// Takes up changed settings, and warns of keys that do not exist.
void wk_bindings_refresh(wk_bindings *bindings);

/// nullptr if absent. Good until an action is added or removed.
wk_action *wk_bindings_find(const wk_bindings *bindings, const char *name);
/// Whether pressing this starts the action. Spare modifiers do not matter, unless another action asks for them.
bool wk_bindings_start(const wk_bindings *bindings, const wk_action *action, const wk_chord *pressed);

/// Reads "ctrl+g". False if there is no such key.
bool wk_chord_parse(const char *text, wk_chord *chord);
/// Writes what wk_chord_parse reads.
void wk_chord_text(const wk_chord *chord, char text[WK_CHORD_TEXT_SIZE]);
/// Writes it for players: "Ctrl+G", "Left click".
void wk_chord_label(const wk_chord *chord, char label[WK_CHORD_TEXT_SIZE]);
