/// A scrolling column of buttons, choices, sliders and text fields, worked by mouse or keyboard.
#pragma once

#include "ui/line.h"

typedef enum { WK_ROW_BUTTON, WK_ROW_CHOICE, WK_ROW_SLIDER, WK_ROW_FIELD, WK_ROW_NOTE } wk_row_kind;

typedef struct {
    wk_row_kind kind;
    char label[96], value[96];
    float share;   ///< A slider's, from 0 to 1.
    wk_line *line; ///< A field's, which the list edits.
    bool secret;
} wk_row;

/// Zeroed is empty. The caller fills `rows` and `area`, and may do so afresh at any time.
typedef struct {
    WK_ARRAY(wk_row) rows;
    wk_rect area;
    int focus, first; ///< Rows: the one in hand, and the top one in view.
    bool dragging;
} wk_list;

/// What the player did to a row.
typedef struct {
    int row;
    int step;    ///< -1 for back, else 1.
    float share; ///< Where a slider now is.
} wk_row_use;

/// Returns true, with `use`, if the event pressed or moved a row. `cursor` is in HUD units.
bool wk_list_event(wk_list *list, const wk_event *event, wk_point cursor, wk_row_use *use);
void wk_list_draw(wk_list *list, wk_canvas *canvas);
