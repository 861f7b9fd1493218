#include "ui/list.h"

#include "base/text.h"
#include "ui/theme.h"

static constexpr float ROW_HEIGHT = 38.0f;
static constexpr float PADDING = 14.0f;
static constexpr float SLIDER_STEP = 0.05f;

static int row_count(const wk_list *list) {
    return (int)list->rows.count;
}

static int rows_in_view(const wk_list *list) {
    return WK_MAX((int)(list->area.height / ROW_HEIGHT), 1);
}

static wk_rect row_area(const wk_list *list, int index) {
    return (wk_rect){list->area.x, list->area.y + (float)(index - list->first) * ROW_HEIGHT, list->area.width,
                     ROW_HEIGHT - 2};
}

static wk_rect value_area(wk_rect row) {
    return (wk_rect){row.x + row.width * 0.48f, row.y + 4, row.width * 0.52f - PADDING, row.height - 8};
}

static wk_rect slider_track(wk_rect row) {
    const wk_rect value = value_area(row);
    return (wk_rect){value.x, value.y + value.height / 2 - 2, value.width - 64, 4};
}

static int row_under(const wk_list *list, wk_point cursor) {
    const int place = (int)floorf((cursor.y - list->area.y) / ROW_HEIGHT), index = list->first + place;
    const bool inside = cursor.x >= list->area.x && cursor.x < list->area.x + list->area.width && place >= 0 &&
                        place < rows_in_view(list) && index < row_count(list);
    return inside && list->rows.items[index].kind != WK_ROW_NOTE ? index : -1;
}

static void scroll(wk_list *list, int rows) {
    list->first = WK_CLAMP(list->first + rows, 0, row_count(list) - rows_in_view(list));
}

static void move_focus(wk_list *list, int step) {
    for (int tries = 0; tries < row_count(list); tries++) {
        list->focus = (list->focus + step + row_count(list)) % row_count(list);
        if (list->rows.items[list->focus].kind != WK_ROW_NOTE)
            break;
    }
    list->first = WK_CLAMP(list->first, list->focus - rows_in_view(list) + 1, list->focus - 1);
    scroll(list, 0);
}

// The rows may have changed under the focus.
static void settle(wk_list *list) {
    list->focus = WK_CLAMP(list->focus, 0, row_count(list) - 1);
    if (row_count(list) && list->rows.items[list->focus].kind == WK_ROW_NOTE)
        move_focus(list, 1);
    scroll(list, 0);
}

static bool drag(const wk_list *list, wk_point cursor, wk_row_use *use) {
    const wk_rect track = slider_track(row_area(list, list->focus));
    use->share = WK_CLAMP((cursor.x - track.x) / track.width, 0, 1);
    return true;
}

static bool click(wk_list *list, wk_point cursor, wk_row_use *use) {
    if (row_under(list, cursor) < 0)
        return false;
    use->row = list->focus = row_under(list, cursor);
    const wk_row_kind kind = list->rows.items[list->focus].kind;
    const wk_rect value = value_area(row_area(list, list->focus));
    if (kind == WK_ROW_SLIDER) {
        list->dragging = cursor.x > value.x - PADDING;
        return list->dragging && drag(list, cursor, use);
    }
    if (kind == WK_ROW_CHOICE && cursor.x > value.x && cursor.x < value.x + value.width / 4)
        use->step = -1;
    return kind != WK_ROW_FIELD;
}

static bool press(wk_list *list, const char *key, wk_point cursor, wk_row_use *use) {
    const wk_row *row = &list->rows.items[list->focus];
    if (wk_same(key, "mouse1"))
        return click(list, cursor, use);
    if (wk_same(key, "left") || wk_same(key, "right")) {
        use->step = wk_same(key, "left") ? -1 : 1;
        use->share = WK_CLAMP(row->share + (float)use->step * SLIDER_STEP, 0, 1);
        return row->kind == WK_ROW_CHOICE || row->kind == WK_ROW_SLIDER;
    }
    if (wk_same(key, "up") || wk_same(key, "down") || wk_same(key, "tab"))
        move_focus(list, wk_same(key, "up") ? -1 : 1);
    if (wk_starts_with(key, "wheel_"))
        scroll(list, wk_same(key, "wheel_up") ? -2 : 2);
    return wk_same(key, "enter") && row->kind != WK_ROW_SLIDER && row->kind != WK_ROW_NOTE;
}

bool wk_list_event(wk_list *list, const wk_event *event, wk_point cursor, wk_row_use *use) {
    if (!row_count(list))
        return false;
    settle(list);
    *use = (wk_row_use){list->focus, 1};
    const wk_row *row = &list->rows.items[list->focus];
    if (row->kind == WK_ROW_FIELD && wk_line_event(row->line, event))
        return false;
    if (event->type == WK_EVENT_KEY_DOWN)
        return press(list, event->text, cursor, use);
    if (event->type != WK_EVENT_MOTION) {
        list->dragging = false;
        return false;
    }
    if (list->dragging)
        return drag(list, cursor, use);
    if (row_under(list, cursor) >= 0)
        list->focus = row_under(list, cursor);
    return false;
}

static void draw_slider(wk_canvas *canvas, wk_rect area, float share) {
    const wk_rect track = slider_track(area);
    wk_canvas_rect(canvas, track, 2, WK_THEME_RAISED);
    wk_canvas_rect(canvas, (wk_rect){track.x, track.y, track.width * share, track.height}, 2, WK_THEME_ACCENT);
    wk_canvas_rect(canvas, (wk_rect){track.x + track.width * share - 7, track.y - 5, 14, 14}, 7, WK_THEME_TEXT);
}

static void draw_value(wk_canvas *canvas, const wk_row *row, wk_rect area, bool focused) {
    const wk_rect box = value_area(area);
    const float top = area.y + 8, right = box.x + box.width;
    wk_text_style style = {.size = 17, .color = focused ? WK_THEME_TEXT : WK_THEME_DIM};
    if (row->kind == WK_ROW_FIELD) {
        wk_canvas_rect(canvas, box, 4, (wk_color){0, 0, 0, 120});
        if (focused || row->line->text[0])
            wk_line_draw(row->line, canvas, (wk_point){box.x + 8, top}, box.width - 16, style, row->secret);
    } else if (row->kind == WK_ROW_CHOICE) {
        wk_canvas_text(canvas, (wk_point){box.x, top}, "\u25c2", style);
        style.align = WK_ALIGN_CENTER;
        wk_canvas_text(canvas, (wk_point){box.x + box.width / 2, top}, row->value, style);
        style.align = WK_ALIGN_RIGHT;
        wk_canvas_text(canvas, (wk_point){right, top}, "\u25b8", style);
    } else {
        style.align = WK_ALIGN_RIGHT;
        wk_canvas_text(canvas, (wk_point){right, top}, row->value, style);
    }
    if (row->kind == WK_ROW_SLIDER)
        draw_slider(canvas, area, row->share);
}

static void draw_row(wk_canvas *canvas, const wk_row *row, wk_rect area, bool focused) {
    if (row->kind == WK_ROW_NOTE) {
        wk_canvas_text(canvas, (wk_point){area.x + PADDING, area.y + 14}, row->label,
                       (wk_text_style){.size = 14, .color = WK_THEME_ACCENT, .font = WK_FONT_BOLD});
        return;
    }
    if (focused) {
        wk_canvas_rect(canvas, area, 5, WK_THEME_RAISED);
        wk_canvas_rect(canvas, (wk_rect){area.x, area.y + 7, 3, area.height - 14}, 0, WK_THEME_ACCENT);
    }
    wk_canvas_text(canvas, (wk_point){area.x + PADDING, area.y + 7}, row->label,
                   (wk_text_style){.size = 18, .color = WK_THEME_TEXT});
    draw_value(canvas, row, area, focused);
}

void wk_list_draw(wk_list *list, wk_canvas *canvas) {
    settle(list);
    const int in_view = rows_in_view(list);
    for (int i = list->first; i < WK_MIN(row_count(list), list->first + in_view); i++)
        draw_row(canvas, &list->rows.items[i], row_area(list, i), i == list->focus);
    if (row_count(list) <= in_view)
        return;
    const float each = (float)in_view * ROW_HEIGHT / (float)row_count(list);
    const wk_rect thumb = {list->area.x + list->area.width + 6, list->area.y + (float)list->first * each, 4,
                           (float)in_view * each};
    wk_canvas_rect(canvas, thumb, 2, WK_THEME_DIM);
}
