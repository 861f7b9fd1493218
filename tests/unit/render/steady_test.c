// Once a scene has been drawn, looking around it takes no more memory.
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
        things->scene.camera = (wk_camera){{0}, {10, (float)yaw}};
        wk_renderer_draw(renderer, &things->scene, 400, 300);
        assert_int_equal(heap_in_use(), before);
    }
    wk_renderer_destroy(renderer);
    fair_destroy(things);
}

RUN_TESTS(cmocka_unit_test(steady_frames_take_no_memory))
