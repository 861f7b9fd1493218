// The pages that change settings and keys.
#include "base/text.h"
#include "menu/pages.h"

#include <stdio.h>

void wk_menu_save(wk_menu *menu) {
    wk_client *client = menu->options.client;
    if (menu->unsaved[0]) {
        char *value = wk_copy_text(wk_settings_text(menu->options.settings, menu->unsaved));
        wk_client_keep(client, menu->unsaved, value, &menu->problem);
        free(value);
    }
    menu->unsaved[0] = 0;
    const bool renamed = strcmp(menu->name.text, wk_settings_text(menu->options.settings, "name")) != 0;
    if (menu->page == &wk_options_page && renamed)
        wk_client_keep(client, "name", menu->name.text, &menu->problem);
}

static bool cycle(wk_menu *menu, const wk_menu_item *item, const wk_row_use *use) {
    return wk_client_cycle(menu->options.client, item->name, use->step, &menu->problem);
}

static bool slide(wk_menu *menu, const wk_menu_item *item, const wk_row_use *use) {
    const wk_setting_def *setting = wk_settings_find(menu->options.settings, item->name);
    char value[32];
    snprintf(value, sizeof value, "%.*f", setting->max > 30 ? 0 : 2,
             setting->min + (setting->max - setting->min) * use->share);
    wk_set_text(menu->unsaved, sizeof menu->unsaved, item->name);
    return wk_settings_set(menu->options.settings, item->name, value, WK_NOWHERE, &menu->problem);
}

static void add_setting(wk_menu *menu, const char *label, const char *name) {
    const wk_settings *settings = menu->options.settings;
    const wk_setting_def *setting = wk_settings_find(settings, name);
    const char *value = wk_settings_text(settings, name);
    if (setting->type == WK_SETTING_NUMBER) {
        const double share = (wk_settings_number(settings, name) - setting->min) / (setting->max - setting->min);
        wk_menu_add(menu, WK_ROW_SLIDER, label, value, wk_menu_item_of(slide, name))->share = (float)share;
        return;
    }
    if (setting->type == WK_SETTING_BOOL)
        value = wk_settings_bool(settings, name) ? "on" : "off";
    wk_menu_add(menu, WK_ROW_CHOICE, label, value, wk_menu_item_of(cycle, name));
}

static bool next_resolution(wk_menu *menu, const wk_menu_item *item, const wk_row_use *use) {
    static const char *const presets[] = {"auto", "75%", "50%", "320x200", "640x400", "1280x720", "1920x1080"};
    const int count = WK_COUNT(presets);
    int place = count - 1;
    while (place > 0 && !wk_same(presets[place], wk_settings_text(menu->options.settings, item->name)))
        place--;
    return wk_client_keep(menu->options.client, item->name, presets[(place + use->step + count) % count],
                          &menu->problem);
}

static void fill_options(wk_menu *menu) {
    wk_menu_add(menu, WK_ROW_FIELD, "Name", "", (wk_menu_item){})->line = &menu->name;
    wk_menu_add_link(menu, "Keys", &wk_keys_page);
    wk_menu_add_note(menu, "MOUSE AND SOUND");
    add_setting(menu, "Sensitivity", "m_sensitivity");
    add_setting(menu, "Invert the mouse", "m_invert");
    add_setting(menu, "Volume", "snd_volume");
    wk_menu_add_note(menu, "VIDEO");
    add_setting(menu, "Full screen", "vid_fullscreen");
    wk_menu_add(menu, WK_ROW_CHOICE, "Resolution", wk_settings_text(menu->options.settings, "vid_resolution"),
                wk_menu_item_of(next_resolution, "vid_resolution"));
    add_setting(menu, "Back end", "r_backend");
    add_setting(menu, "Textures", "r_filter");
    add_setting(menu, "Models", "r_models");
    add_setting(menu, "Field of view", "cl_fov");
    add_setting(menu, "HUD size", "cl_hud_scale");
    add_setting(menu, "Whole-number scaling", "vid_whole_scale");
    add_setting(menu, "Smooth scaling", "vid_smooth");
    add_setting(menu, "Vertical sync", "vid_vsync");
    wk_menu_add_link(menu, "Back", &wk_main_page);
}

static bool await_key(wk_menu *menu, const wk_menu_item *item, const wk_row_use *) {
    wk_set_text(menu->rebinding, sizeof menu->rebinding, item->name);
    menu->screen.takes_every_key = true;
    return true;
}

static bool is_modifier(const char *key) {
    return wk_ends_with(key, "_shift") || wk_ends_with(key, "_ctrl") || wk_ends_with(key, "_alt");
}

// A modifier is taken when it is let go, since until then it may be the start of a chord.
bool wk_menu_rebind(wk_menu *menu, const wk_event *event) {
    if (!menu->rebinding[0])
        return false;
    const bool modifier = is_modifier(event->text);
    if (event->repeat || event->type != (modifier ? WK_EVENT_KEY_UP : WK_EVENT_KEY_DOWN))
        return true;
    wk_chord chord = {.modifiers = modifier ? 0 : event->modifiers};
    wk_set_text(chord.key, sizeof chord.key, event->text);
    char text[WK_CHORD_TEXT_SIZE];
    wk_chord_text(&chord, text);
    if (!wk_same(text, "escape"))
        wk_client_keep(menu->options.client, menu->rebinding, wk_same(text, "backspace") ? "" : text, &menu->problem);
    menu->rebinding[0] = 0;
    menu->screen.takes_every_key = false;
    return true;
}

static bool reset_keys(wk_menu *menu, const wk_menu_item *, const wk_row_use *) {
    WK_EACH (action, wk_client_bindings(menu->options.client)->actions) {
        const char *usual = wk_settings_find(menu->options.settings, action->setting)->init;
        if (strcmp(usual, action->keys) != 0 &&
            !wk_client_keep(menu->options.client, action->setting, usual, &menu->problem))
            return false;
    }
    return true;
}

static void add_action(wk_menu *menu, const wk_action *action) {
    char first[WK_CHORD_TEXT_SIZE], second[WK_CHORD_TEXT_SIZE], keys[2 * WK_CHORD_TEXT_SIZE + 2];
    wk_chord_label(&action->chords[0], first);
    wk_chord_label(&action->chords[1], second);
    snprintf(keys, sizeof keys, second[0] && !wk_same(first, second) ? "%s, %s" : "%s", first, second);
    wk_menu_add(menu, WK_ROW_BUTTON, wk_settings_find(menu->options.settings, action->setting)->help,
                wk_same(menu->rebinding, action->setting) ? "Press a key" : keys,
                wk_menu_item_of(await_key, action->setting));
}

static void fill_keys(wk_menu *menu) {
    wk_menu_add_link(menu, "Back", &wk_options_page);
    wk_menu_add(menu, WK_ROW_BUTTON, "Restore the defaults", "", (wk_menu_item){reset_keys});
    wk_menu_add_note(menu,
                     menu->rebinding[0] ? "ESC CANCELS, AND BACKSPACE CLEARS" : "A GAME ADDS ITS OWN WHILE IT RUNS");
    WK_EACH (action, wk_client_bindings(menu->options.client)->actions)
        add_action(menu, action);
}

const wk_menu_page wk_options_page = {"Options", fill_options, &wk_main_page};
const wk_menu_page wk_keys_page = {"Keys", fill_keys, &wk_options_page};
