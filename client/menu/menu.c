// Opening, drawing and working the menu, whatever its page.
#include "base/text.h"
#include "menu/pages.h"
#include "menu/terminal.h"
#include "ui/theme.h"

static constexpr float WIDTH = 520.0f;
static constexpr float PAD = 22.0f;
static constexpr float ROOMY_HEIGHT = 560.0f;

wk_menu_item wk_menu_item_of(wk_menu_action *act, const char *name) {
    wk_menu_item item = {act};
    wk_set_text(item.name, sizeof item.name, name);
    return item;
}

wk_row *wk_menu_add(wk_menu *menu, wk_row_kind kind, const char *label, const char *value, wk_menu_item item) {
    wk_row row = {kind};
    wk_set_text(row.label, sizeof row.label, label);
    wk_set_text(row.value, sizeof row.value, value);
    WK_PUSH(menu->list.rows, row);
    WK_PUSH(menu->items, item);
    return &menu->list.rows.items[menu->list.rows.count - 1];
}

void wk_menu_add_note(wk_menu *menu, const char *text) {
    wk_menu_add(menu, WK_ROW_NOTE, text, "", (wk_menu_item){});
}

static bool follow_link(wk_menu *menu, const wk_menu_item *item, const wk_row_use *) {
    wk_menu_turn_to(menu, item->page);
    return true;
}

void wk_menu_add_link(wk_menu *menu, const char *label, const wk_menu_page *page) {
    wk_menu_add(menu, WK_ROW_BUTTON, label, "", (wk_menu_item){follow_link, .page = page});
}

// nullptr closes the menu.
void wk_menu_turn_to(wk_menu *menu, const wk_menu_page *page) {
    wk_menu_save(menu);
    menu->page = page;
    menu->list.focus = menu->list.first = 0;
    wk_names_free(&menu->maps);
    if (menu->lan)
        wk_lan_destroy(menu->lan);
    menu->lan = page == &wk_lan_page ? wk_lan_create(&menu->problem) : nullptr;
    wk_client_show(menu->options.client, page ? &menu->screen : nullptr);
}

static void fill(wk_menu *menu) {
    menu->list.rows.count = menu->items.count = 0;
    menu->page->fill(menu);
}

bool wk_menu_in_game(const wk_menu *menu) {
    const wk_client_phase phase = wk_client_state(menu->options.client).phase;
    return phase == WK_CLIENT_JOINING || phase == WK_CLIENT_PLAYING;
}

// On release, because the character that a press types would land in the console.
static bool opens_console(wk_menu *menu, const wk_event *event) {
    const wk_list *list = &menu->list;
    const bool typing = (size_t)list->focus < list->rows.count && list->rows.items[list->focus].kind == WK_ROW_FIELD;
    if (typing || event->repeat || !wk_is_console_key(menu->options.client, event))
        return false;
    const bool released = event->type == WK_EVENT_KEY_UP && menu->console_key_held;
    menu->console_key_held = event->type == WK_EVENT_KEY_DOWN;
    return released;
}

static void on_event(void *context, const wk_event *event, wk_point cursor) {
    wk_menu *menu = context;
    const bool pressed = event->type == WK_EVENT_KEY_DOWN;
    if (wk_menu_rebind(menu, event) || (pressed && event->repeat && wk_same(event->text, "enter")))
        return;
    fill(menu);
    wk_row_use use;
    if (opens_console(menu, event)) {
        wk_buffer answer = {};
        wk_menu_turn_to(menu, nullptr);
        wk_console_run(wk_client_console(menu->options.client), "console", &answer, nullptr);
        wk_buffer_free(&answer);
    } else if (pressed && wk_same(event->text, "escape")) {
        if (menu->page->parent || wk_menu_in_game(menu))
            wk_menu_turn_to(menu, menu->page->parent);
    } else if (wk_list_event(&menu->list, event, cursor, &use)) {
        const wk_menu_item item = menu->items.items[use.row];
        menu->problem.text[0] = 0;
        if (item.act && !item.act(menu, &item, &use))
            wk_note_error(nullptr, WK_ERROR, &menu->problem);
    } else if (event->type == WK_EVENT_KEY_UP && menu->unsaved[0]) {
        wk_menu_save(menu);
    }
}

// Covers the picture, cropped rather than stretched.
static void draw_backdrop(wk_menu *menu, wk_canvas *canvas) {
    if (!menu->backdrop)
        menu->backdrop = wk_menu_paint_backdrop();
    const float aspect = (float)menu->backdrop->levels[0].width / (float)menu->backdrop->levels[0].height;
    const float height = fmaxf(canvas->size.y, canvas->size.x / aspect);
    wk_canvas_image(canvas, (wk_rect){0, canvas->size.y - height, height * aspect, height}, menu->backdrop,
                    (wk_color){});
}

static float draw_title(const wk_menu *menu, wk_canvas *canvas, wk_point at, float width) {
    const bool roomy = canvas->size.y > ROOMY_HEIGHT;
    const float size = (menu->page == &wk_main_page ? 60 : 34) * (roomy ? 1 : 0.6f);
    at.y += wk_canvas_text(canvas, at, menu->page->title, (wk_text_style){size, WK_THEME_TEXT, .font = WK_FONT_BOLD}).y;
    wk_canvas_rect(canvas, (wk_rect){at.x + 2, at.y + 2, 56, 3}, 0, WK_THEME_ACCENT);
    at.y += roomy ? 26 : 10;
    if (menu->problem.text[0])
        at.y +=
            wk_canvas_text(canvas, at, menu->problem.text, (wk_text_style){15, WK_THEME_ERROR, .wrap = width}).y + 12;
    return at.y;
}

static void on_draw(void *context, wk_canvas *canvas) {
    wk_menu *menu = context;
    const wk_point size = canvas->size;
    if (wk_client_state(menu->options.client).phase != WK_CLIENT_PLAYING)
        draw_backdrop(menu, canvas);
    const bool roomy = size.y > ROOMY_HEIGHT;
    const float width = fminf(WIDTH, size.x), left = fminf(size.x * 0.07f, (size.x - width) / 2);
    wk_canvas_rect(canvas, (wk_rect){left, 0, width, size.y}, 0, WK_THEME_PANEL);
    const float top = draw_title(menu, canvas, (wk_point){left + PAD + 14, roomy ? 56 : 8}, width - 2 * PAD - 28);
    menu->list.area = (wk_rect){left + PAD, top, width - 2 * PAD, size.y - top - (roomy ? 40 : 0)};
    fill(menu);
    wk_list_draw(&menu->list, canvas);
    if (roomy)
        wk_canvas_text(canvas, (wk_point){left + PAD + 14, size.y - 30}, "Welkin " WK_VERSION,
                       (wk_text_style){13, WK_THEME_DIM});
}

void wk_menu_open(wk_menu *menu) {
    wk_line_set(&menu->name, wk_settings_text(menu->options.settings, "name"));
    wk_menu_turn_to(menu, &wk_main_page);
}

void wk_menu_report_drop(wk_menu *menu, const char *reason) {
    wk_fail(&menu->problem, WK_NOWHERE, "%s", reason);
    menu->dropped = true;
    wk_menu_open(menu);
}

void wk_menu_poll(wk_menu *menu, int64_t now) {
    if (menu->lan && wk_client_screen(menu->options.client) == &menu->screen)
        wk_lan_poll(menu->lan, now);
}

static bool run_menu(void *context, const wk_call *) {
    wk_menu *menu = context;
    menu->problem.text[0] = 0;
    wk_menu_open(menu);
    return true;
}

wk_menu *wk_menu_create(const wk_menu_options *options) {
    static const wk_console_command command = {"menu", "", "Open the menu", 0, 0, run_menu};
    static const wk_setting_def last = {"cl_last_server", WK_SETTING_TEXT, "", "The address that the menu offers"};
    wk_menu *menu = WK_NEW(wk_menu, 1);
    menu->options = *options;
    menu->screen = (wk_screen){menu, on_event, on_draw};
    wk_settings_declare(options->settings, &last, 1);
    wk_line_set(&menu->address, wk_settings_text(options->settings, last.name));
    wk_console_add(wk_client_console(options->client), &command, 1, menu);
    return menu;
}

void wk_menu_destroy(wk_menu *menu) {
    wk_menu_turn_to(menu, nullptr);
    wk_console_remove(wk_client_console(menu->options.client), menu);
    wk_texture_destroy(menu->backdrop);
    WK_RELEASE(menu->list.rows);
    WK_RELEASE(menu->items);
    free(menu);
}
