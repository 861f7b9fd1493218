/// Entities that are drawn from a file: as a model, as a sprite or, if the file is missing, as a placeholder.
#pragma once

#include "scene/draft.h"
#include "scene/looks.h"

#define WK_FIGURE_NAMES 256

/// Zeroed is empty.
typedef struct {
    /// Equal names are nearly always one pointer, so within a frame the pointer saves hashing the text.
    struct {
        const char *name;
        wk_resource *asset;
    } recent[WK_FIGURE_NAMES];
} wk_figures;

void wk_figures_start(wk_figures *figures);
void wk_draw_figure(wk_draft *draft, wk_figures *figures, wk_subject subject);
