/// Running a class's callbacks.
#pragma once

#include "sim/state.h"

/// What to put back when a callback returns.
typedef struct {
    const wk_class_info *running;
    void *data;
    size_t lists_in_use;
} wk_call_frame;

/// Points `self->data` at the struct of the class whose callback is about to run.
static inline void wk_act_as(wk_entity *self, const wk_class_info *info) {
    wk_record_of(self)->running = info;
    self->data = (char *)self + info->data_offset;
}

/// Returns false, and the callback must not run, once a chain of callbacks has become too deep or too long.
bool wk_call_begin(wk_entity *self, const wk_class_info *info, wk_call_frame *frame);
void wk_call_end(wk_entity *self, const wk_call_frame *frame);

/// A cheaper pair for hot loops, where no other callback is running. The entity is neither exposed nor reindexed.
static inline void wk_begin_outermost(wk_entity *self, const wk_class_info *info) {
    self->world->running[0] = self;
    self->world->nesting = 1;
    wk_act_as(self, info);
}

static inline void wk_end_outermost(wk_entity *self, size_t lists_in_use) {
    wk_world *world = self->world;
    wk_act_as(self, wk_info_of(self));
    world->lists_in_use = lists_in_use;
    world->nesting = 0;
}

/// Runs the statement as a callback of that class.
#define WK_AS_CALLBACK(self, info, statement)       \
    do {                                            \
        wk_call_frame wk_frame;                     \
        if (wk_call_begin(self, info, &wk_frame)) { \
            statement;                              \
            wk_call_end(self, &wk_frame);           \
        }                                           \
    } while (0)

/// Runs the callback of the class `first`, or of the nearest that it extends and that has one.
#define WK_CALL_FROM(first, self, callback, ...)                                                \
    do {                                                                                        \
        const wk_class_info *wk_provider = first;                                               \
        while (wk_provider && !wk_provider->declaration->callback)                              \
            wk_provider = wk_provider->base;                                                    \
        if (wk_provider)                                                                        \
            WK_AS_CALLBACK(self, wk_provider, wk_provider->declaration->callback(__VA_ARGS__)); \
    } while (0)

#define WK_CALL(self, callback, ...) WK_CALL_FROM(wk_info_of(self), self, callback, __VA_ARGS__)

/// The nearest class, from `info` up, that has `tick` or `tick_all`; or nullptr.
const wk_class_info *wk_tick_provider(const wk_class_info *info);
