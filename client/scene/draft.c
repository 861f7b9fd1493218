#include "scene/draft.h"

void wk_draft_start(wk_draft *draft, const wk_shot *shot, wk_library *library) {
    draft->shot = shot;
    draft->library = library;
    const wk_view view = draft->view = wk_view_of(&shot->camera, WK_MAX(shot->width, 1), WK_MAX(shot->height, 1));
    draft->level_right = wk_scale(wk_axes_of((wk_angles){.yaw = shot->camera.angles.yaw}).left, -1);
    const float across = hypotf(view.center_x, view.focal_x), down = hypotf(view.center_y, view.focal_y);
    draft->sin_across = view.center_x / across;
    draft->cos_across = view.focal_x / across;
    draft->sin_down = view.center_y / down;
    draft->cos_down = view.focal_y / down;

    wk_arena_reset(&draft->memory);
    draft->instances.count = draft->terrains.count = draft->billboards.count = 0;
    draft->triangle_lists.count = draft->skies.count = draft->lights.count = 0;
    draft->scene = (wk_scene){.camera = shot->camera, .time = shot->time};
    for (int i = 0; i < shot->triangle_list_count; i++)
        WK_PUSH(draft->triangle_lists, shot->triangle_lists[i]);
}

wk_scene *wk_draft_finish(wk_draft *draft) {
    wk_scene *scene = &draft->scene;
    scene->instances = draft->instances.items;
    scene->instance_count = (int)draft->instances.count;
    scene->terrains = draft->terrains.items;
    scene->terrain_count = (int)draft->terrains.count;
    scene->billboards = draft->billboards.items;
    scene->billboard_count = (int)draft->billboards.count;
    scene->triangle_lists = draft->triangle_lists.items;
    scene->triangle_list_count = (int)draft->triangle_lists.count;
    scene->skies = draft->skies.items;
    scene->sky_count = (int)draft->skies.count;
    scene->lights = draft->lights.items;
    scene->light_count = (int)draft->lights.count;
    return scene;
}

void wk_draft_free(wk_draft *draft) {
    wk_arena_free(&draft->memory);
    WK_RELEASE(draft->instances);
    WK_RELEASE(draft->terrains);
    WK_RELEASE(draft->billboards);
    WK_RELEASE(draft->triangle_lists);
    WK_RELEASE(draft->skies);
    WK_RELEASE(draft->lights);
}
