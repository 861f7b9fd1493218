/// The one serial step of a frame: it shares out the culling and makes room, so that no other thread allocates.
#pragma once

#include "base/memory.h"
#include "render/tiled/work.h"

/// Things that would take a frame past this many meshlets, billboards and listed triangles are left out.
#define WK_MAX_ITEMS ((size_t)1 << 21)
/// Instances whose poses would take more floats than this are drawn at rest.
#define WK_MAX_POSE_FLOATS ((size_t)1 << 26)

/// Owns the arrays that the work points to. Zeroed is ready to use.
typedef struct {
    WK_ARRAY(wk_choice) choices;
    WK_ARRAY(wk_draw) draws;
    WK_ARRAY(wk_cull_job) jobs;
    WK_ARRAY(wk_item) items;
    WK_ARRAY(uint32_t) footprints;
    WK_ARRAY(uint64_t) queues;
    WK_ARRAY(float) poses;
    size_t item_room;
} wk_plan;

/// The work's scene and view must be set.
void wk_plan_work(wk_plan *plan, wk_work *work, int threads);
/// A thread's space for sorting: twice `item_room`.
uint64_t *wk_plan_queues(const wk_plan *plan, int thread);
void wk_plan_free(wk_plan *plan);
