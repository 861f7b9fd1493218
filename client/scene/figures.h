/// Entities that are drawn from a file: as a model, as a sprite or, if the file is missing, as a placeholder.
#pragma once

#include "scene/impostors.h"
#include "scene/looks.h"

#define WK_FIGURE_NAMES 256

/// What is drawn as a model, in the order of the setting r_models.
typedef enum { WK_MODELS_NONE, WK_MODELS_BUILDINGS, WK_MODELS_ALL } wk_model_mode;

typedef struct {
    wk_model_mode mode;
    wk_actors actors;
    wk_shared_poses poses;
    wk_impostors *impostors;
    /// Equal names are nearly always one pointer, so within a frame the pointer saves hashing the text.
    struct {
        const char *name;
        wk_resource *asset;
    } recent[WK_FIGURE_NAMES];
} wk_figures;

void wk_figures_init(wk_figures *figures);
void wk_figures_free(wk_figures *figures);
/// Call before each frame. Unless it is `unhurried`, a frame makes only a few sprites from models.
void wk_figures_start(wk_figures *figures, const wk_library *library, wk_model_mode mode, bool unhurried);
void wk_draw_figure(wk_draft *draft, wk_figures *figures, wk_subject subject);
/// See wk_scenery_portrait.
const wk_texture *wk_figure_portrait(wk_draft *draft, wk_figures *figures, const char *name, wk_color team);
/// How much of it is built, from 0 to 1.
float wk_progress_of(wk_subject subject);
