#include "sim/timers.h"

// Delays are floats, so 0.1 s is a little more than two ticks of 0.05 s.
#define TOLERANCE 1e-4

static bool earlier(const wk_timer *a, const wk_timer *b) {
    return a->time != b->time ? a->time < b->time : a->serial < b->serial;
}

static void put(wk_timers *timers, size_t index, const wk_timer *timer) {
    timers->heap.items[index] = *timer;
    if (timer->thinker)
        wk_record_of(timer->thinker)->timer = (uint32_t)index + 1;
}

// Moves the hole at `index` up or down to where the timer belongs.
static void settle(wk_timers *timers, size_t index, wk_timer timer) {
    const wk_timer *heap = timers->heap.items;
    for (; index && earlier(&timer, &heap[(index - 1) / 2]); index = (index - 1) / 2)
        put(timers, index, &heap[(index - 1) / 2]);
    for (size_t child; (child = 2 * index + 1) < timers->heap.count; index = child) {
        if (child + 1 < timers->heap.count && earlier(&heap[child + 1], &heap[child]))
            child++;
        if (!earlier(&heap[child], &timer))
            break;
        put(timers, index, &heap[child]);
    }
    put(timers, index, &timer);
}

static void remove_at(wk_timers *timers, size_t index) {
    const wk_entity *thinker = timers->heap.items[index].thinker;
    if (thinker)
        wk_record_of(thinker)->timer = 0;
    else
        timers->firings--;
    if (index < --timers->heap.count)
        settle(timers, index, timers->heap.items[timers->heap.count]);
}

void wk_timers_add(wk_timers *timers, wk_timer timer) {
    timer.serial = timers->serial++;
    timers->firings += !timer.thinker;
    WK_PUSH(timers->heap, timer);
    settle(timers, timers->heap.count - 1, timer);
}

void wk_timers_cancel(wk_timers *timers, wk_entity *thinker) {
    if (wk_record_of(thinker)->timer)
        remove_at(timers, wk_record_of(thinker)->timer - 1);
}

bool wk_timers_take(wk_timers *timers, double now, uint64_t serial, wk_timer *due) {
    if (!timers->heap.count || timers->heap.items[0].time > now + TOLERANCE || timers->heap.items[0].serial >= serial)
        return false;
    *due = timers->heap.items[0];
    remove_at(timers, 0);
    return true;
}

void wk_timers_drop_firings(wk_timers *timers) {
    const size_t count = timers->heap.count;
    timers->heap.count = timers->firings = 0;
    for (size_t i = 0; i < count; i++)
        if (timers->heap.items[i].thinker)
            settle(timers, timers->heap.count++, timers->heap.items[i]);
}
