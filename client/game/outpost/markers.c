// What is drawn on and over the pieces: rings, health bars, and the plans of buildings to come.
#include "hud/outpost/outpost.h"

static constexpr float LIFT = 2.0f; // Above the ground, which the patches only approximate.
static constexpr float PATCH_CELL = 32.0f;
#define MOST_WHOLE_BARS 24 // In a larger selection they would hide the ones that matter.
static constexpr float SMALLEST_BAR = 7.0f;

// A rectangle that follows the ground. What stands on a brush gets a flat one.
static void draw_patch(wk_client *client, wk_vec3 center, wk_point half, const char *texture, wk_color color) {
    const bool grounded = fabsf(wk_client_terrain_z(client, center) - center.z) < 16;
    const int cells = (int)fminf(ceilf(2 * fmaxf(half.x, half.y) / PATCH_CELL), 12);
    for (int row = 0; row < cells; row++) {
        wk_tri_begin(client, (wk_tri_style){texture, WK_TRIANGLE_STRIP, WK_BLEND_ALPHA, .clamp = true});
        wk_tri_color(client, color);
        for (int corner = 0; corner < 2 * (cells + 1); corner++) {
            const float u = (float)(corner >> 1) / (float)cells, v = (float)(row + (corner & 1)) / (float)cells;
            wk_vec3 point = wk_add(center, wk_vec((2 * u - 1) * half.x, (2 * v - 1) * half.y, 0));
            point.z = (grounded ? wk_client_terrain_z(client, point) : center.z) + LIFT;
            wk_tri_vertex(client, point, u, v);
        }
        wk_tri_end(client);
    }
}

static void draw_ring(wk_client *client, wk_vec3 center, float radius, wk_color color) {
    draw_patch(client, center, (wk_point){radius, radius}, "sprites/select.png", color);
}

static void draw_bars(wk_client *client, const wk_entity *entity) {
    const wk_projected top = wk_project(client, wk_add(entity->origin, wk_vec(0, 0, entity->maxs.z + 10)));
    const float width = fminf(wk_piece_radius(entity) * 1.4f * top.scale, 110), share = wk_health_share(entity);
    if (!top.in_front || width < SMALLEST_BAR || !wk_has_field(entity, "max_health"))
        return;
    const wk_rect bar = {top.at.x - width / 2, top.at.y - 4, width, 3};
    wk_draw_bar(client, bar, share, wk_is_mine(client, entity) ? wk_health_color(share) : WK_HUD_BAD);
    const float built = wk_is(entity, "building") ? (float)wk_get_number(entity, "progress") : 1;
    if (built < 1 || wk_get_number(entity, "queued") > 0)
        wk_draw_bar(client, (wk_rect){bar.x, bar.y + 5, width, 2},
                    built < 1 ? built : (float)wk_get_number(entity, "trained"), WK_HUD_ACCENT);
}

static bool needs_bars(const wk_entity *entity) {
    return wk_health_share(entity) < 1 || wk_get_number(entity, "queued") > 0;
}

static void draw_rally(wk_client *client, const wk_entity *building) {
    const wk_vec3 rally = wk_get_vec3(building, "rally");
    if (wk_length(rally) > 0 && wk_is_mine(client, building)) {
        draw_ring(client, rally, 20, WK_HUD_ACCENT);
        const wk_projected foot = wk_project(client, rally), tip = wk_project(client, wk_add(rally, wk_vec(0, 0, 60)));
        if (foot.in_front && tip.in_front) {
            wk_hud_line(client, foot.at, tip.at, 2, WK_HUD_TEXT);
            wk_hud_rect(client, (wk_rect){tip.at.x, tip.at.y, 14, 9}, 0, WK_HUD_ACCENT);
        }
    }
}

static void mark_piece(wk_client *client, const wk_entity *entity, float strength, bool with_bars) {
    draw_ring(client, entity->origin, wk_piece_radius(entity) + 6, wk_faded(wk_side_color(client, entity), strength));
    if (with_bars && !needs_bars(entity))
        draw_bars(client, entity);
}

// At full strength it is under half opaque, so that the pointer still finds the ground behind it.
static void draw_plan(wk_client *client, wk_prop building, wk_vec3 size, wk_color color, float strength) {
    draw_patch(client, building.origin, (wk_point){size.x / 2, size.y / 2}, nullptr, wk_faded(color, 0.35f * strength));
    building.tint = wk_faded(color, 0.49f * strength);
    building.teamcolor = WK_HUD_TEXT;
    wk_draw_prop(client, building);
}

static void draw_site(wk_client *client, const wk_entity *type, wk_vec3 site) {
    draw_plan(client, (wk_prop){wk_get_string(type, "look"), site}, wk_get_vec3(type, "size"),
              wk_site_is_clear(client, type, site) ? WK_HUD_GOOD : WK_HUD_BAD, 1);
}

// The plan fades as the building rises.
static void draw_plans(wk_client *client) {
    WK_FOR (site, wk_client_find_by_class(client, "outpost_building"))
        if (wk_is_unfinished(site))
            draw_plan(client, (wk_prop){site->model, site->origin, site->angles, site->scale},
                      wk_sub(site->maxs, site->mins), wk_is_mine(client, site) ? WK_HUD_ACCENT : WK_HUD_BAD,
                      wk_lerp(0.8f, 0.15f, (float)wk_get_number(site, "progress")));
}

static void draw_pointer_note(wk_client *client, const char *text, wk_color color) {
    const wk_point at = wk_pointer(client);
    const wk_text_style style = {13, color, WK_ALIGN_CENTER};
    const wk_point size = wk_hud_measure(client, text, style);
    wk_draw_panel(client, (wk_rect){at.x - size.x / 2 - 7, at.y + 26, size.x + 14, size.y + 5});
    wk_hud_text(client, (wk_point){at.x, at.y + 28}, text, style);
}

static void draw_pointed(wk_client *client, const wk_outpost_hud *hud, wk_picked pointed) {
    const wk_entity *type = wk_client_get(client, hud->placing);
    if (hud->click == WK_CLICK_PLACES && pointed.hit && type) {
        draw_site(client, type, wk_site_near(client, pointed.position));
    } else if (hud->click == WK_CLICK_ASSAULTS && pointed.hit) {
        draw_ring(client, pointed.position, 56, WK_HUD_BAD);
        draw_pointer_note(client, "Attack here", WK_HUD_BAD);
    } else if (wk_is_piece(pointed.entity) || wk_is(pointed.entity, "player")) {
        if (!wk_is_selected(hud, pointed.entity))
            mark_piece(client, pointed.entity, 0.45f, true);
        draw_pointer_note(client, wk_piece_label(client, hud, pointed.entity), wk_side_color(client, pointed.entity));
    }
}

void wk_markers_draw(wk_client *client, const wk_outpost_hud *hud, wk_picked pointed) {
    static const char *const classes[] = {"outpost_building", "outpost_unit"};
    draw_plans(client);
    for (size_t i = 0; i < WK_COUNT(classes); i++)
        WK_FOR (entity, wk_client_find_by_class(client, classes[i]))
            if (needs_bars(entity))
                draw_bars(client, entity);
    for (size_t i = 0; i < hud->selection.count; i++) {
        const wk_entity *entity = wk_client_get(client, hud->selection.ids[i]);
        if (!entity)
            continue;
        mark_piece(client, entity, 1, hud->selection.count <= MOST_WHOLE_BARS);
        draw_rally(client, entity);
    }
    const wk_notice *mark = &hud->order_mark;
    if (mark->seconds_left > 0)
        draw_ring(client, mark->origin, 12 + 60 * mark->seconds_left, wk_faded(mark->color, 3 * mark->seconds_left));
    draw_pointed(client, hud, pointed);
}
