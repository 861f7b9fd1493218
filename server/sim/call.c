#include "sim/call.h"

enum { MAX_CHAIN_LENGTH = 4 * WK_MAX_ENTITIES, MAX_NAMED = 12 };

static void print_link(wk_buffer *text, const wk_entity *entity) {
    wk_print(text, "%s%s", text->size ? " -> " : "", entity->cls->name);
    if (entity->targetname && *entity->targetname)
        wk_print(text, " \"%s\"", entity->targetname);
}

// Names the entities since `self` last ran, which are the loop if there is one.
static void report_loop(wk_entity *self) {
    wk_world *world = self->world;
    int start = world->nesting - 1;
    while (start > 0 && world->running[start] != self)
        start--;
    wk_buffer chain = {};
    for (int i = start; i < world->nesting && i < start + MAX_NAMED; i++)
        print_link(&chain, world->running[i]);
    print_link(&chain, self);
    wk_warn(world, self, "broke a loop: %s", wk_buffer_text(&chain));
    wk_buffer_free(&chain);
}

bool wk_call_begin(wk_entity *self, const wk_class_info *info, wk_call_frame *frame) {
    wk_world *world = self->world;
    if (world->chain_broken)
        return false;
    if (world->nesting == WK_MAX_NESTING || ++world->chain_length > MAX_CHAIN_LENGTH) {
        // The whole chain is abandoned: a loop that branches would otherwise take for ever to unwind.
        report_loop(self);
        world->chain_broken = true;
        return false;
    }
    world->running[world->nesting++] = wk_expose(self);
    *frame = (wk_call_frame){wk_record_of(self)->running, self->data, world->lists_in_use};
    wk_act_as(self, info);
    return true;
}

void wk_call_end(wk_entity *self, const wk_call_frame *frame) {
    wk_world *world = self->world;
    wk_record_of(self)->running = frame->running;
    self->data = frame->data;
    world->lists_in_use = frame->lists_in_use;
    wk_entity_reindex(self);
    // Each call that an outermost callback makes is a chain of its own, so one loop does not spoil a whole batch.
    if (--world->nesting <= 1) {
        world->chain_length = 0;
        world->chain_broken = false;
    }
}

const wk_class_info *wk_tick_provider(const wk_class_info *info) {
    while (info && !info->declaration->tick && !info->declaration->tick_all)
        info = info->base;
    return info;
}

void *wk_callback_user(const wk_entity *self) {
    return wk_record_of(self)->running->declaration->user;
}

static const wk_class_info *base_of(const wk_entity *self) {
    return wk_record_of(self)->running->base;
}

void wk_base_spawn(wk_entity *self) {
    WK_CALL_FROM(base_of(self), self, spawn, self);
}

void wk_base_tick(wk_entity *self, float dt) {
    const wk_class_info *provider = wk_tick_provider(base_of(self));
    if (!isfinite(dt))
        return;
    if (provider && provider->declaration->tick_all)
        WK_AS_CALLBACK(self, provider, provider->declaration->tick_all(&self, 1, dt));
    else
        WK_CALL_FROM(provider, self, tick, self, dt);
}

void wk_base_think(wk_entity *self) {
    WK_CALL_FROM(base_of(self), self, think, self);
}

void wk_base_touch(wk_entity *self, wk_entity *other) {
    WK_CALL_FROM(base_of(self), self, touch, self, other);
}

void wk_base_use(wk_entity *self, const wk_use *use) {
    WK_CALL_FROM(base_of(self), self, use, self, use);
}

void wk_base_damage(wk_entity *self, wk_entity *attacker, float amount) {
    WK_CALL_FROM(base_of(self), self, damage, self, attacker, amount);
}

void wk_base_arrive(wk_entity *self) {
    WK_CALL_FROM(base_of(self), self, arrive, self);
}

void wk_base_blocked(wk_entity *self, wk_entity *other) {
    WK_CALL_FROM(base_of(self), self, blocked, self, other);
}
