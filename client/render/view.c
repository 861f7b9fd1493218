#include "render/view.h"

static constexpr float DEFAULT_FOV = 90.0f;

wk_view wk_view_of(const wk_camera *camera, int width, int height) {
    const wk_axes axes = wk_axes_of(camera->angles);
    const float fov = camera->fov > 0 ? WK_CLAMP(camera->fov, 1.0f, 170.0f) : DEFAULT_FOV;
    const float focal = (float)width / 2 / tanf(wk_radians(fov) / 2);
    const float pixel_shape = camera->aspect > 0 ? camera->aspect * (float)height / (float)width : 1;
    return (wk_view){.eye = camera->origin,
                     .right = wk_scale(axes.left, -1),
                     .down = wk_scale(axes.up, -1),
                     .forward = axes.forward,
                     .center_x = (float)width / 2,
                     .center_y = (float)height / 2,
                     .focal_x = focal,
                     .focal_y = focal * pixel_shape};
}

bool wk_view_project(const wk_view *view, wk_vec3 point, wk_vec3 *projected) {
    const wk_vec3 offset = wk_sub(point, view->eye);
    const float depth = wk_dot(offset, view->forward);
    if (!(depth >= WK_NEAR_PLANE))
        return false;
    *projected = wk_vec(view->center_x + wk_dot(offset, view->right) * view->focal_x / depth,
                        view->center_y + wk_dot(offset, view->down) * view->focal_y / depth, depth);
    return true;
}

wk_vec3 wk_view_unproject(const wk_view *view, float x, float y, float depth) {
    const wk_vec3 across = wk_along(view->forward, view->right, (x - view->center_x) / view->focal_x);
    return wk_along(view->eye, wk_along(across, view->down, (y - view->center_y) / view->focal_y), depth);
}
