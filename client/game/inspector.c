// For mappers: the class, map line and fields of the entity that is pointed at.
#include "hud/stock.h"
#include "hud/style.h"

#include <string.h>

static constexpr float ROW = 16.0f;
static constexpr float WIDTH = 380.0f;
static constexpr float HEAD = 66.0f;

typedef struct {
    bool on;
    wk_id subject; // It stays when the pointer moves to nothing, so that a moving entity can be read.
} inspector;

static void start(wk_client *client, void *) {
    wk_bind(client, "inspect", "i", "Inspect what you point at");
}

static bool action(wk_client *, void *state, const char *name, bool down) {
    inspector *self = state;
    const bool mine = down && strcmp(name, "inspect") == 0;
    if (mine)
        *self = (inspector){!self->on};
    return mine;
}

// Built-in fields come first in every class, and most are unset in any one entity.
static bool is_shown(wk_client *client, const wk_entity *entity, const wk_field *field) {
    if (!(field->flags & WK_NET) || strcmp(field->name, "map_line") == 0 || strcmp(field->name, "map_index") == 0 ||
        strcmp(field->name, "fired_by") == 0)
        return false;
    const char *text = wk_field_text(client, entity, field->name);
    return field->offset >= sizeof(wk_entity) || text[strspn(text, "0 ")];
}

static void draw_heading(wk_client *client, wk_point at, const wk_entity *entity) {
    const wk_text_style note = {13, WK_HUD_DIM};
    wk_hud_text(client, at, entity->cls->name, (wk_text_style){18, WK_HUD_ACCENT, .font = WK_FONT_BOLD});
    if (entity->map_line)
        wk_draw_label(client, (wk_point){at.x, at.y + 24}, note, "Map line %d, id %u", entity->map_line,
                      entity->id.bits);
    else
        wk_draw_label(client, (wk_point){at.x, at.y + 24}, note, "Spawned by code, id %u", entity->id.bits);
    const char *firer = wk_get_string(entity, "fired_by");
    wk_draw_label(client, (wk_point){at.x, at.y + 40}, note, "%s%.64s", firer[0] ? "Last fired by " : "Never fired",
                  firer);
}

static void draw_entity(wk_client *client, wk_point at, const wk_entity *entity) {
    int rows = 0;
    for (const wk_field *field = entity->cls->fields; field->name; field++)
        rows += is_shown(client, entity, field);
    wk_draw_panel(client, (wk_rect){at.x, at.y, WIDTH, HEAD + (float)rows * ROW + 20});
    at = (wk_point){at.x + 12, at.y + 10};
    draw_heading(client, at, entity);
    at.y += HEAD;
    for (const wk_field *field = entity->cls->fields; field->name; field++) {
        if (!is_shown(client, entity, field))
            continue;
        char value[36];
        wk_keep_text(value, sizeof value, wk_field_text(client, entity, field->name));
        wk_draw_label(client, at, (wk_text_style){12, WK_HUD_DIM, .font = WK_FONT_MONO}, "%.14s", field->name);
        wk_hud_text(client, (wk_point){at.x + 108, at.y}, value,
                    (wk_text_style){12, WK_HUD_TEXT, .font = WK_FONT_MONO});
        at.y += ROW;
    }
}

static void draw(wk_client *client, void *state) {
    inspector *self = state;
    if (!self->on)
        return;
    const wk_entity *picked = wk_pick(client, wk_pointer(client)).entity;
    if (picked)
        self->subject = picked->id;
    const wk_entity *subject = wk_client_get(client, self->subject);
    const wk_point at = {WK_HUD_MARGIN, 60};
    if (subject)
        draw_entity(client, at, subject);
    else
        wk_hud_text(client, at, "Point at an entity to inspect it", (wk_text_style){16, WK_HUD_ACCENT, .shadow = true});
}

const wk_client_hooks wk_inspector_hooks = {
    .name = "inspector", .size = sizeof(inspector), .start = start, .draw = draw, .action = action};
