/// Puts the scene's things in front of the camera.
#pragma once

#include "render/tiled/work.h"

/// `axes` may be nullptr.
wk_projection wk_projection_of(const wk_view *view, wk_vec3 origin, const wk_axes *axes, float scale);
/// Fills in one of the work's draws. False if it is plainly out of view.
bool wk_place_draw(const wk_work *work, int index);
void wk_place_terrains(wk_work *work);
void wk_place_skies(wk_work *work);
void wk_place_lights(wk_work *work);

/// Gives the corners, counter-clockwise, of a billboard, a listed triangle or an overlay quad, and returns their count.
int wk_flat_corners(const wk_work *work, const wk_item *item, wk_corner corners[4]);
/// Runs a job of any kind but meshlets.
void wk_cull_flats(const wk_work *work, wk_cull_job *job);
