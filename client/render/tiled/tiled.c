#include "render/tiled/tiled.h"

#include "base/clock.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "render/pages.h"
#include "render/tiled/place.h"
#include "render/tiled/plan.h"
#include "render/tiled/shares.h"
#include "render/tiled/tile.h"

typedef struct {
    wk_work work;
    const wk_kernels *kernels;
    wk_jobs *pool;
    int asked_threads;
    wk_tile *tiles[WK_MAX_THREADS];
    int tile_count;

    wk_plan plan;
} tiled;

static const wk_kernels *choose_kernels([[maybe_unused]] wk_simd wanted) {
#ifdef __x86_64__
    if (wanted <= WK_SIMD_AVX512 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return &wk_avx512_kernels;
    if (wanted <= WK_SIMD_AVX2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return &wk_avx2_kernels;
    if (wanted <= WK_SIMD_SSE4 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))
        return &wk_sse4_kernels;
#endif
    return &wk_baseline_kernels;
}

static void *create(void) {
    return WK_NEW(tiled, 1);
}

static void stop_threads(tiled *self) {
    wk_jobs_destroy(self->pool);
    for (int thread = 0; thread < WK_MAX_THREADS; thread++) {
        free(self->tiles[thread]);
        self->tiles[thread] = nullptr;
    }
}

static void destroy(void *state) {
    tiled *self = state;
    stop_threads(self);
    free(self->work.pixels);
    free(self->work.outputs);
    wk_plan_free(&self->plan);
    free(self);
}

static void fit_threads(tiled *self, int threads) {
    if (self->pool && threads == self->asked_threads)
        return;
    stop_threads(self);
    self->asked_threads = threads;
    self->pool = wk_jobs_create(threads);
    for (int thread = 0; thread < wk_jobs_threads(self->pool); thread++)
        self->tiles[thread] = wk_tile_create();
}

static void fit_frame(tiled *self, int width, int height) {
    wk_work *work = &self->work;
    work->width = width;
    work->height = height;
    work->tiles_across = (width + WK_TILE_WIDTH - 1) / WK_TILE_WIDTH;
    work->stride = work->tiles_across * WK_TILE_WIDTH;
    const int count = work->tiles_across * ((height + WK_TILE_HEIGHT - 1) / WK_TILE_HEIGHT);
    if (count == self->tile_count)
        return;
    self->tile_count = count;
    free(work->pixels);
    free(work->outputs);
    work->pixels = wk_alloc_pages((size_t)count * WK_TILE_PIXELS, sizeof(wk_color));
    work->outputs = wk_alloc_pages(count, sizeof(wk_tile_output));
}

static void cull_job(void *context, int index, int) {
    tiled *self = context;
    wk_cull_job job = self->work.jobs[index]; // A copy, so that threads do not share its cache line.
    if (job.kind == WK_ITEM_MESHLET)
        self->kernels->cull_meshes(&self->work, &job);
    else
        wk_cull_flats(&self->work, &job);
    self->work.jobs[index] = job;
}

static void tile_job(void *context, int index, int thread) {
    const tiled *self = context;
    wk_tile_begin(self->tiles[thread], &self->work, index);
    self->kernels->draw_tile(self->tiles[thread]);
}

static void report_stages(const tiled *self, int64_t culling, int64_t drawing, wk_frame *frame) {
    static const char *const names[WK_TILE_STAGES] = {"raster", "shade", "blend", "output"};
    int64_t times[WK_TILE_STAGES] = {}, total = 1;
    for (int thread = 0; thread < wk_jobs_threads(self->pool); thread++)
        for (int stage = 0; stage < WK_TILE_STAGES; stage++) {
            times[stage] += self->tiles[thread]->times[stage];
            total += self->tiles[thread]->times[stage];
        }
    frame->stages[frame->stage_count++] = (wk_render_stage){"cull", (float)wk_milliseconds(culling)};
    for (int stage = 0; stage < WK_TILE_STAGES; stage++) {
        const double share = (double)times[stage] / (double)total;
        frame->stages[frame->stage_count++] =
            (wk_render_stage){names[stage], (float)(wk_milliseconds(drawing) * share)};
    }
}

static void draw(void *state, const wk_scene *scene, const wk_view *view, const wk_render_options *options,
                 wk_frame *frame) {
    tiled *self = state;
    const int64_t start = wk_now();
    self->kernels = choose_kernels(options->simd);
    fit_threads(self, options->threads);
    fit_frame(self, frame->width, frame->height);

    wk_work *work = &self->work;
    work->scene = scene;
    work->view = view;
    work->world = wk_projection_of(view, (wk_vec3){}, nullptr, 1);
    work->sun = wk_scene_sun(scene);
    work->nearest_filter = options->filter == WK_FILTER_NEAREST;
    const int threads = wk_jobs_threads(self->pool);
    wk_plan_work(&self->plan, work, threads);
    for (int thread = 0; thread < threads; thread++)
        wk_tile_begin_frame(self->tiles[thread], wk_plan_queues(&self->plan, thread), self->plan.item_room);
    wk_place_terrains(work);
    wk_place_skies(work);
    wk_place_lights(work);
    wk_run_in_shares(self->pool, work->job_count, cull_job, self);
    const int64_t culled = wk_now();
    wk_run_in_shares(self->pool, self->tile_count, tile_job, self);

    report_stages(self, culled - start, wk_now() - culled, frame);
    frame->pixels = work->pixels;
    frame->stride = work->stride;
    frame->method = self->kernels->name;
}

static wk_pixel_hit pick(const void *state, int x, int y) {
    const wk_work *work = &((const tiled *)state)->work;
    const wk_tile_output *output = &work->outputs[y / WK_TILE_HEIGHT * work->tiles_across + x / WK_TILE_WIDTH];
    const float z = wk_z_at(output, x % WK_TILE_WIDTH, y % WK_TILE_HEIGHT);
    return (wk_pixel_hit){.id = wk_id_at(output, x % WK_TILE_WIDTH, y % WK_TILE_HEIGHT),
                          .depth = z > 0 ? 1 / z : INFINITY};
}

const wk_backend wk_tiled_backend = {create, destroy, draw, pick};
