/// The depth-ordered lists.
#include "fixed/state.h"

#include <string.h>

void wk_fx_clear_lists(wk_fx_frame *frame) {
    frame->item_count = 1; // Item 0 ends a chain.
    frame->corner_count = 0;
    memset(frame->solid.first, 0, sizeof frame->solid.first);
    memset(frame->blended.first, 0, sizeof frame->blended.first);
}

/// 128 steps for each doubling of nearness.
static int step_of(int32_t nearness) {
    const uint32_t bits = (uint32_t)nearness | 256;
    const int zeros = __builtin_clz(bits);
    return (31 - zeros) << 7 | (int)(bits << zeros >> 24 & 127);
}

static void queue(wk_fx_frame *frame, wk_fx_order *order, wk_fx_item item, int32_t nearness) {
    const int index = frame->item_count++, step = step_of(nearness);
    wk_fx_item *items = wk_fx_reserve(&frame->items, (size_t)frame->item_count * sizeof item);
    items[index] = item;
    *(order->first[step] ? &items[order->last[step]].next : &order->first[step]) = index;
    order->last[step] = index;
}

void wk_fx_queue_polygon(wk_fx_frame *frame, const wk_fx_surface *surface, const wk_fx_corner *corners, int count) {
    const wk_fx_item item = {.surface = *surface, .first_corner = frame->corner_count, .corner_count = count};
    frame->corner_count += count;
    wk_fx_corner *kept = wk_fx_reserve(&frame->corners, (size_t)frame->corner_count * sizeof *kept);
    memcpy(kept + item.first_corner, corners, (size_t)count * sizeof *kept);
    int64_t depths = 0;
    for (int i = 0; i < count; i++)
        depths += wk_fx_depth(corners[i].at.z);
    queue(frame, wk_fx_is_blended(frame, surface->material) ? &frame->blended : &frame->solid, item,
          wk_fx_nearness(wk_fx_clamp(depths / count, WK_FX_NEAR, INT32_MAX)));
}

void wk_fx_queue_instance(wk_fx_frame *frame, const wk_fx_instance *instance, int32_t nearness) {
    queue(frame, &frame->solid, (wk_fx_item){.instance = instance}, nearness);
}

static void draw_chain(wk_fx_frame *frame, int index) {
    while (index) {
        // A copy, because drawing an instance may queue more and move the items.
        const wk_fx_item item = ((const wk_fx_item *)frame->items.data)[index];
        if (item.instance)
            wk_fx_draw_triangles(frame, item.instance);
        else
            wk_fx_fill(frame, &item.surface, (const wk_fx_corner *)frame->corners.data + item.first_corner,
                       item.corner_count);
        index = item.next;
    }
}

void wk_fx_draw_solid_list(wk_fx_frame *frame) {
    for (int step = WK_FX_ORDER_STEPS - 1; step >= 0; step--)
        draw_chain(frame, frame->solid.first[step]);
}

void wk_fx_draw_blended_list(wk_fx_frame *frame) {
    for (int step = 0; step < WK_FX_ORDER_STEPS; step++)
        draw_chain(frame, frame->blended.first[step]);
}
