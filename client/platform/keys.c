#include "platform/keys.h"

#include "base/text.h"

#include <SDL.h>

static const char *const button_names[] = {
    [SDL_BUTTON_LEFT] = "mouse1", [SDL_BUTTON_RIGHT] = "mouse2", [SDL_BUTTON_MIDDLE] = "mouse3",
    [SDL_BUTTON_X1] = "mouse4",   [SDL_BUTTON_X2] = "mouse5",
};

// SDL names these by their symbols, which mean something else in an INI file or a list of keys.
static const char *const spelt_names[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_GRAVE] = "grave",
    [SDL_SCANCODE_MINUS] = "minus",
    [SDL_SCANCODE_EQUALS] = "equals",
    [SDL_SCANCODE_LEFTBRACKET] = "left_bracket",
    [SDL_SCANCODE_RIGHTBRACKET] = "right_bracket",
    [SDL_SCANCODE_BACKSLASH] = "backslash",
    [SDL_SCANCODE_NONUSHASH] = "backslash",
    [SDL_SCANCODE_SEMICOLON] = "semicolon",
    [SDL_SCANCODE_APOSTROPHE] = "apostrophe",
    [SDL_SCANCODE_COMMA] = "comma",
    [SDL_SCANCODE_PERIOD] = "period",
    [SDL_SCANCODE_SLASH] = "slash",
    [SDL_SCANCODE_RETURN] = "enter",
    [SDL_SCANCODE_KP_ENTER] = "enter",
    [SDL_SCANCODE_KP_PLUS] = "keypad_plus",
    [SDL_SCANCODE_KP_MINUS] = "keypad_minus",
    [SDL_SCANCODE_KP_MULTIPLY] = "keypad_multiply",
    [SDL_SCANCODE_KP_DIVIDE] = "keypad_divide",
    [SDL_SCANCODE_KP_PERIOD] = "keypad_period",
};

void wk_name_scancode(int scancode, char name[WK_KEY_NAME_SIZE]) {
    const char *spelt = spelt_names[scancode];
    wk_set_text(name, WK_KEY_NAME_SIZE, spelt ? spelt : SDL_GetScancodeName((SDL_Scancode)scancode));
    for (char *letter = name; *letter; letter++)
        *letter = wk_lower((char)(*letter == ' ' ? '_' : *letter));
}

void wk_name_button(int button, char name[WK_KEY_NAME_SIZE]) {
    const bool named = button >= SDL_BUTTON_LEFT && button <= SDL_BUTTON_X2;
    wk_set_text(name, WK_KEY_NAME_SIZE, named ? button_names[button] : "");
}

bool wk_is_key_name(const char *name) {
    char known[WK_KEY_NAME_SIZE];
    for (int scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
        wk_name_scancode(scancode, known);
        if (known[0] && wk_same(known, name))
            return true;
    }
    for (int button = SDL_BUTTON_LEFT; button <= SDL_BUTTON_X2; button++)
        if (wk_same(button_names[button], name))
            return true;
    return wk_same(name, "wheel_up") || wk_same(name, "wheel_down");
}
