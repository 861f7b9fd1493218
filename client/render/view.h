/// A camera fitted to a frame: between world space and pixels.
#pragma once

#include "render/scene.h"

typedef struct {
    wk_vec3 eye;
    wk_vec3 right, down, forward;
    float center_x, center_y; ///< Half the frame's size. The centre of pixel 0,0 is at 0.5,0.5.
    float focal_x, focal_y;   ///< Pixels for each unit across, at depth 1.
} wk_view;

wk_view wk_view_of(const wk_camera *camera, int width, int height);
/// Gives the position in pixels as x and y, and the depth as z. False behind the near plane.
bool wk_view_project(const wk_view *view, wk_vec3 point, wk_vec3 *projected);
/// The point seen at a position in pixels, `depth` units along the view direction.
wk_vec3 wk_view_unproject(const wk_view *view, float x, float y, float depth);
