// The player's health, once there is reason to look at it.
#include "hud/stock.h"
#include "hud/style.h"

static constexpr float FULL_HEALTH = 100.0f;
static constexpr float PAIN_SECONDS = 0.4f;

typedef struct {
    float health;
    float pain_left;
} vitals;

static void update(wk_client *client, void *state, float dt) {
    vitals *self = state;
    const wk_entity *player = wk_local_player(client);
    const float health = player ? player->health : FULL_HEALTH;
    self->pain_left = health < self->health ? PAIN_SECONDS : fmaxf(self->pain_left - dt, 0);
    self->health = health;
}

static void draw(wk_client *client, void *state) {
    const vitals *self = state;
    const wk_point size = wk_hud_size(client);
    const bool dead = self->health <= 0;
    const float redness = dead ? 1.5f : self->pain_left / PAIN_SECONDS;
    wk_hud_rect(client, (wk_rect){0, 0, size.x, size.y}, 0, (wk_color){170, 10, 0, (uint8_t)(70 * redness)});
    if (dead)
        wk_hud_text(client, (wk_point){size.x / 2, size.y * 0.3f}, "You died",
                    (wk_text_style){40, WK_HUD_TEXT, WK_ALIGN_CENTER, WK_FONT_BOLD, .shadow = true});
    if (dead || self->health >= FULL_HEALTH)
        return;
    const float share = self->health / FULL_HEALTH;
    const wk_point at = {size.x / 2 - 40, size.y / 2 + 64};
    wk_draw_bar(client, (wk_rect){at.x, at.y, 80, 4}, share, wk_health_color(share));
    wk_draw_label(client, (wk_point){at.x + 86, at.y - 6}, (wk_text_style){13, wk_health_color(share), .shadow = true},
                  "%.0f", ceilf(self->health));
}

const wk_client_hooks wk_vitals_hooks = {.name = "vitals", .size = sizeof(vitals), .update = update, .draw = draw};
