// How much memory frames take.
#include "base/memory.h"
#include "props.h"
#include "render/renderer.h"
#include "support/test.h"

#include <malloc.h>

static size_t heap_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(steady_frames_take_no_memory) {
    fair *things = fair_create(1);
    wk_renderer *renderer = wk_renderer_create(&(wk_render_options){.threads = 3});
    things->scene.camera = (wk_camera){{0, 0, 5000}, {-90}};
    wk_renderer_draw(renderer, &things->scene, 400, 300);
    const size_t before = heap_in_use();
    for (int yaw = 0; yaw < 360; yaw += 30) {
        things->scene.camera = (wk_camera){{}, {10, (float)yaw}};
        wk_renderer_draw(renderer, &things->scene, 400, 300);
        assert_int_equal(heap_in_use(), before);
    }
    wk_renderer_destroy(renderer);
    fair_destroy(things);
}

TEST(a_scene_past_the_limits_takes_bounded_memory_and_keeps_its_first_things) {
    enum { COUNT = 200000 };
    wk_mesh *ball = ball_mesh(60, false);
    const wk_material green = {.color = GREEN, .unlit = true};
    const wk_skin_matrix bone = {{{1}, {0, 1}, {0, 0, 1}}};
    wk_instance *crowd = WK_NEW(wk_instance, COUNT);
    for (int i = 0; i < COUNT; i++)
        crowd[i] =
            (wk_instance){ball, &green, 1, .bones = &bone, .bone_count = 1, .origin.x = i ? -500 : 50, .scale = 20};
    wk_renderer *renderer = wk_renderer_create(&(wk_render_options){.threads = 2});
    const size_t before = heap_in_use();
    const wk_scene scene = {.instances = crowd, COUNT, .overlay = &(wk_overlay_quad){0, 0, 2, 2, .color = RED}, 1};
    const wk_frame *frame = wk_renderer_draw(renderer, &scene, 64, 64);
    assert_color(pixel_at(frame, 32, 32), {0, 255, 0});
    assert_color(pixel_at(frame, 0, 0), {255, 0, 0});
    assert_in_range(heap_in_use() - before, 0, 500 << 20);
    wk_renderer_destroy(renderer);
    free(crowd);
    wk_mesh_destroy(ball);
}

RUN_TESTS(cmocka_unit_test(steady_frames_take_no_memory),
          cmocka_unit_test(a_scene_past_the_limits_takes_bounded_memory_and_keeps_its_first_things))
