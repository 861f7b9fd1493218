// Selecting a unit and ordering it about, on maps with no richer HUD.
#include "hud/order.h"
#include "hud/stock.h"
#include "hud/style.h"

#include <stdio.h>
#include <string.h>

static constexpr float MARK_SECONDS = 0.6f;

typedef struct {
    wk_id selected;
    wk_vec3 goal;
    float mark_left; // Seconds for which the last order's goal is still shown.
} orders;

static void start(wk_client *client, void *) {
    wk_bind_order_keys(client);
}

static bool can_order(wk_client *client, const wk_entity *entity) {
    const wk_entity *player = wk_local_player(client);
    return player && wk_is(entity, "unit") && wk_owns(player, entity);
}

static bool send_order(wk_client *client, orders *self) {
    const wk_picked picked = wk_pick(client, wk_pointer(client));
    if (!picked.hit || !can_order(client, wk_client_get(client, self->selected)))
        return false;
    const wk_order given = {picked.position, picked.entity ? picked.entity->id : (wk_id){}, wk_held(client, "queue")};
    self->goal = given.goal;
    self->mark_left = MARK_SECONDS;
    return wk_send_order(client, "order", &self->selected, 1, given);
}

static bool action(wk_client *client, void *state, const char *name, bool down) {
    orders *self = state;
    if (down && strcmp(name, "select") == 0) {
        const wk_entity *picked = wk_pick(client, wk_pointer(client)).entity;
        self->selected = wk_is(picked, "unit") || wk_is(picked, "building") ? picked->id : (wk_id){};
        return self->selected.bits;
    }
    return down && strcmp(name, "order") == 0 && send_order(client, self);
}

static void update(wk_client *, void *state, float dt) {
    orders *self = state;
    self->mark_left = fmaxf(self->mark_left - dt, 0);
}

static void draw_brackets(wk_client *client, wk_vec3 center, float radius, wk_color color) {
    const wk_projected seen = wk_project(client, center);
    const float half = WK_CLAMP(radius * seen.scale, 6, 300), arm = half / 3;
    for (int corner = 0; corner < 4 && seen.in_front; corner++) {
        const float across = corner & 1 ? 1 : -1, down = corner & 2 ? 1 : -1;
        const wk_point tip = {seen.at.x + across * half, seen.at.y + down * half};
        wk_hud_line(client, tip, (wk_point){tip.x - across * arm, tip.y}, 2, color);
        wk_hud_line(client, tip, (wk_point){tip.x, tip.y - down * arm}, 2, color);
    }
}

static void draw(wk_client *client, void *state) {
    const orders *self = state;
    const wk_entity *selected = wk_client_get(client, self->selected);
    if (!selected)
        return;
    const bool own = can_order(client, selected);
    const wk_color color = wk_side_color(client, selected);
    draw_brackets(client, wk_center(selected), wk_distance(selected->mins, selected->maxs) / 2, color);
    if (self->mark_left > 0)
        draw_brackets(client, self->goal, 32 * self->mark_left / MARK_SECONDS, color);

    char text[160];
    const char *name = selected->targetname[0] ? selected->targetname : selected->cls->name;
    if (own)
        snprintf(text, sizeof text, "%.64s selected. %s orders it.", name, wk_key_label(client, "order"));
    else
        snprintf(text, sizeof text, "%.64s selected.", name);
    const wk_point size = wk_hud_size(client);
    wk_hud_text(client, (wk_point){size.x / 2, size.y - 48}, text,
                (wk_text_style){.size = 18, .color = color, .align = WK_ALIGN_CENTER, .shadow = true});
}

const wk_client_hooks wk_orders_hooks = {
    .name = "orders", .size = sizeof(orders), .start = start, .update = update, .draw = draw, .action = action};
