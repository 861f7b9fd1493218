#include "base/text.h"
#include "support/test.h"
#include "ui/list.h"

static wk_event key(const char *name, unsigned modifiers) {
    wk_event event = {WK_EVENT_KEY_DOWN, .modifiers = modifiers};
    wk_set_text(event.text, sizeof event.text, name);
    return event;
}

static void press(wk_line *line, const char *name, unsigned modifiers) {
    const wk_event event = key(name, modifiers);
    assert_true(wk_line_event(line, &event));
}

TEST(a_line_is_edited_by_whole_characters_and_words) {
    wk_line line = {};
    wk_line_set(&line, "go n\u00f6w \u20ac");
    press(&line, "backspace", 0);
    press(&line, "left", 0);
    press(&line, "left", 0);
    press(&line, "left", 0);
    press(&line, "delete", 0);
    wk_line_event(&line, &(wk_event){WK_EVENT_TEXT, "e\n"});
    assert_string_equal(line.text, "go ne w ");
    press(&line, "backspace", WK_CTRL);
    assert_string_equal(line.text, "go w ");
    for (int i = 0; i < WK_LINE_SIZE; i++)
        wk_line_event(&line, &(wk_event){WK_EVENT_TEXT, "\u20ac"});
    assert_int_equal(strlen(line.text), 5 + (WK_LINE_SIZE - 6) / 3 * 3);
}

static wk_canvas canvas_of(int width, int height) {
    wk_canvas canvas = wk_canvas_create();
    wk_canvas_resize(&canvas, width, height, 1);
    return canvas;
}

TEST(text_wraps_at_spaces_and_inside_long_words) {
    wk_canvas canvas = canvas_of(1280, 720);
    const wk_point word = wk_canvas_measure(&canvas, "word", (wk_text_style){});
    assert_true(word.x > 30 && word.y > 16);
    const wk_point wrapped = wk_canvas_measure(&canvas, "word word word", (wk_text_style){.wrap = word.x + 8});
    assert_true(wrapped.x == word.x && wrapped.y == 3 * word.y);
    assert_true(wk_canvas_measure(&canvas, "wordwordword", (wk_text_style){.wrap = word.x}).y == 3 * word.y);
    assert_int_equal(canvas.quads.count, 0);
    wk_canvas_text(&canvas, (wk_point){100, 0}, "a b", (wk_text_style){.align = WK_ALIGN_RIGHT});
    assert_int_equal(canvas.quads.count, 2);
    assert_in_range(canvas.quads.items[1].x + canvas.quads.items[1].width, 97, 101);
    wk_canvas_free(&canvas);
}

TEST(text_comes_back_after_the_glyph_texture_has_filled) {
    wk_canvas canvas = canvas_of(1280, 720);
    for (int size = 200; size < 240; size++)
        wk_canvas_text(&canvas, (wk_point){}, "WM@", (wk_text_style){(float)size});
    assert_true(canvas.quads.count < 120);
    wk_canvas_clear(&canvas);
    wk_canvas_text(&canvas, (wk_point){}, "xyz", (wk_text_style){250});
    assert_int_equal(canvas.quads.count, 3);
    wk_canvas_free(&canvas);
}

TEST(small_pictures_have_fewer_units_rather_than_smaller_text) {
    wk_canvas large = canvas_of(3840, 2160), small = canvas_of(320, 200);
    assert_true(large.size.y == 720 && small.size.y < 400);
    wk_canvas_free(&large);
    wk_canvas_free(&small);
}

static bool use_list(wk_list *list, const char *name, wk_point cursor, wk_row_use *use) {
    const wk_event event = key(name, 0);
    return wk_list_event(list, &event, cursor, use);
}

TEST(a_list_skips_notes_scrolls_to_its_focus_and_drags_sliders) {
    wk_list list = {.area = {0, 0, 500, 80}};
    const wk_row_kind kinds[] = {WK_ROW_NOTE, WK_ROW_SLIDER, WK_ROW_NOTE, WK_ROW_CHOICE, WK_ROW_BUTTON};
    for (size_t i = 0; i < WK_COUNT(kinds); i++)
        WK_PUSH(list.rows, (wk_row){kinds[i]});
    wk_row_use use;
    assert_false(use_list(&list, "mouse1", (wk_point){400, 10}, &use));
    assert_true(use_list(&list, "mouse1", (wk_point){300, 50}, &use) && use.row == 1);
    assert_true(wk_list_event(&list, &(wk_event){WK_EVENT_MOTION}, (wk_point){9000, 9000}, &use) && use.share == 1);
    wk_list_event(&list, &(wk_event){WK_EVENT_KEY_UP, "mouse1"}, (wk_point){}, &use);
    use_list(&list, "down", (wk_point){}, &use);
    assert_true(use_list(&list, "left", (wk_point){}, &use) && use.row == 3 && use.step == -1);
    use_list(&list, "down", (wk_point){}, &use);
    assert_int_equal(list.first, 3);
    assert_true(use_list(&list, "enter", (wk_point){}, &use) && use.row == 4);
    WK_RELEASE(list.rows);
}

RUN_TESTS(cmocka_unit_test(a_line_is_edited_by_whole_characters_and_words),
          cmocka_unit_test(text_wraps_at_spaces_and_inside_long_words),
          cmocka_unit_test(text_comes_back_after_the_glyph_texture_has_filled),
          cmocka_unit_test(small_pictures_have_fewer_units_rather_than_smaller_text),
          cmocka_unit_test(a_list_skips_notes_scrolls_to_its_focus_and_drags_sliders))
