// Procedural textures and surfaces: choosing an interpreter, and the calls that it is given.
#pragma once

#include "convert/m3d.h"

/// An interpreter's wk_script_run is the start of one of these.
typedef struct {
    wk_script_run calls;
    wk_m3d *model;
    wk_image *texture;
    uint32_t material, skin;                 // For later triangles and vertices.
    uint32_t bone_skins[WK_MODEL_MAX_BONES]; // One more than the skin that follows just that bone.
} wk_script_state;

/// Returns nullptr, with UNKIMG in the error, if there is no interpreter or it makes no pixels.
wk_image *wk_run_texture_script(wk_import *import, const wk_source *script);
/// Adds to the model. With no interpreter the error is UNIMPL, and if the script fails it is UNKIMG.
bool wk_run_surface_script(wk_m3d *model, const wk_source *script);

/// The built-in interpreter. The error has the script's line.
bool wk_run_lua(wk_script_state *state, wk_error *err);
