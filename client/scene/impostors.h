/// Sprites drawn from models, for when models are turned off: a picture for each heading, height of view and moment
/// of animation, made when it is first seen.
#pragma once

#include "render/renderer.h"
#include "scene/actors.h"
#include "scene/materials.h"

typedef struct wk_impostors wk_impostors;

wk_impostors *wk_impostors_create(void);
void wk_impostors_destroy(wk_impostors *impostors);
/// Call before each frame. `allowance` is how many pictures that frame may take the time to make.
void wk_impostors_start(wk_impostors *impostors, const wk_library *library, int allowance);

/// Fills in the place, picture and id of a billboard that stands in for the instance, whose bones are not used.
/// False if the picture cannot be made in this frame. An urgent one may go a little over the allowance.
bool wk_impostor_for(wk_impostors *impostors, wk_draft *draft, const wk_instance *instance, const wk_resource *model,
                     wk_outfit outfit, wk_cue cue, bool urgent, wk_billboard *billboard);
/// As wk_impostor_for, but upright and seen from the sun's side.
bool wk_impostor_outline(wk_impostors *impostors, wk_draft *draft, const wk_instance *instance,
                         const wk_resource *model, wk_outfit outfit, wk_cue cue, wk_billboard *billboard);
/// The picture from the front left and above, which lasts through the next frame. nullptr as above.
const wk_texture *wk_impostor_portrait(wk_impostors *impostors, wk_draft *draft, const wk_instance *instance,
                                       const wk_resource *model, wk_outfit outfit);
