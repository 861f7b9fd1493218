#include "render/tiled/plan.h"

/// In pixels of a frame at least this wide. A smaller one has larger pixels, which hide no more.
static constexpr float UNSEEN_ERROR = 0.5f;
#define DETAIL_WIDTH 1920
/// About how many items one culling job looks at; and how many floats of a pose take as long as an item.
#define JOB_ITEMS 512
#define FLOATS_TO_AN_ITEM 64

/// Room is made for the finest details, so that moving the camera never needs more.
typedef struct {
    size_t items, most_items;
    size_t pose_floats, most_pose_floats;
} tally;

static bool admit(tally *total, size_t items, size_t most_items) {
    total->most_items += most_items;
    if (total->items + items > WK_MAX_ITEMS)
        return false;
    total->items += items;
    return true;
}

static wk_choice choose_for_instance(tally *total, const wk_work *work, const wk_instance *instance) {
    const wk_meshlets *meshlets = instance->mesh ? instance->mesh->meshlets : nullptr;
    if (!meshlets || !meshlets->count)
        return (wk_choice){};
    wk_choice choice = {&meshlets->details[wk_choose_detail(instance, work->view, work->unseen_error)], WK_AT_REST};
    if (!admit(total, choice.detail->count, meshlets->details->count))
        return (wk_choice){};
    if (!instance->bones || instance->bone_count <= 0 || !meshlets->skin)
        return choice;
    const size_t size = wk_pose_size(choice.detail);
    total->most_pose_floats += WK_MAX(size, wk_pose_size(meshlets->details));
    if (total->pose_floats + size <= WK_MAX_POSE_FLOATS) {
        choice.pose = total->pose_floats;
        total->pose_floats += size;
    }
    return choice;
}

static void plan_instances(wk_plan *plan, const wk_work *work, tally *total) {
    const wk_scene *scene = work->scene;
    const int count = scene->instance_count;
    WK_RESERVE(plan->choices, count);
    WK_RESERVE(plan->draws, count + scene->terrain_count);
    for (int index = 0; index < count;) {
        wk_cull_job job = {
            .kind = WK_ITEM_MESHLET, .first = index, .owner = WK_MANY_OWNERS, .first_item = total->items};
        const size_t enough = total->most_items + total->most_pose_floats / FLOATS_TO_AN_ITEM + JOB_ITEMS;
        for (; index < count && total->most_items + total->most_pose_floats / FLOATS_TO_AN_ITEM < enough; index++)
            plan->choices.items[index] = choose_for_instance(total, work, &scene->instances[index]);
        job.count = index - job.first;
        WK_PUSH(plan->jobs, job);
    }
}

static void plan_runs(wk_plan *plan, wk_item_kind kind, int owner, int count, tally *total) {
    for (int first = 0; first < count; first += JOB_ITEMS) {
        const wk_cull_job job = {kind, first, WK_MIN(JOB_ITEMS, count - first), owner, total->items};
        if (admit(total, job.count, job.count))
            WK_PUSH(plan->jobs, job);
    }
}

void wk_plan_work(wk_plan *plan, wk_work *work, int threads) {
    const wk_scene *scene = work->scene;
    tally total = {};
    plan->jobs.count = 0;
    work->unseen_error = UNSEEN_ERROR * WK_MIN(1, (float)work->width / DETAIL_WIDTH);
    plan_runs(plan, WK_ITEM_OVERLAY, WK_MANY_OWNERS, scene->overlay_count, &total);
    for (int i = 0; i < scene->terrain_count; i++)
        if (scene->terrains[i].field)
            plan_runs(plan, WK_ITEM_MESHLET, scene->instance_count + i, scene->terrains[i].field->meshlets->count,
                      &total);
    plan_instances(plan, work, &total);
    plan_runs(plan, WK_ITEM_BILLBOARD, WK_MANY_OWNERS, scene->billboard_count, &total);
    for (int list = 0; list < scene->triangle_list_count; list++)
        plan_runs(plan, WK_ITEM_TRIANGLE, list, scene->triangle_lists[list].vertex_count / 3, &total);

    plan->item_room = WK_MIN(total.most_items, WK_MAX_ITEMS);
    WK_RESERVE(plan->items, plan->item_room);
    WK_RESERVE(plan->footprints, plan->item_room + WK_MAX_LANES);
    WK_RESERVE(plan->queues, plan->item_room * 2 * threads);
    WK_RESERVE(plan->poses, WK_MIN(total.most_pose_floats, WK_MAX_POSE_FLOATS));
    work->choices = plan->choices.items;
    work->draws = plan->draws.items;
    work->jobs = plan->jobs.items;
    work->job_count = (int)plan->jobs.count;
    work->items = plan->items.items;
    work->footprints = plan->footprints.items;
    work->poses = plan->poses.items;
}

uint64_t *wk_plan_queues(const wk_plan *plan, int thread) {
    return &plan->queues.items[plan->item_room * 2 * thread];
}

void wk_plan_free(wk_plan *plan) {
    WK_RELEASE(plan->choices);
    WK_RELEASE(plan->draws);
    WK_RELEASE(plan->jobs);
    WK_RELEASE(plan->items);
    WK_RELEASE(plan->footprints);
    WK_RELEASE(plan->queues);
    WK_RELEASE(plan->poses);
}
