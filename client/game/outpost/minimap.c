// The map in the corner, with north at the top.
#include "hud/outpost/outpost.h"

typedef struct {
    wk_rect area;
    wk_vec3 low, span;
} chart;

static chart chart_of(const wk_client *client, wk_rect map) {
    const wk_vec3 low = wk_map_corner(client, false);
    return (chart){map, low, wk_highest(wk_sub(wk_map_corner(client, true), low), wk_vec(1, 1, 1))};
}

wk_vec3 wk_minimap_place(const wk_client *client, wk_rect map, wk_point point) {
    const chart on = chart_of(client, map);
    const float east = WK_CLAMP((point.x - map.x) / map.width, 0, 1);
    const float north = 1 - WK_CLAMP((point.y - map.y) / map.height, 0, 1);
    return wk_on_terrain(client, wk_add(on.low, wk_vec(east * on.span.x, north * on.span.y, 0)));
}

static wk_point point_of(const chart *on, wk_vec3 place) {
    const float east = WK_CLAMP((place.x - on->low.x) / on->span.x, 0, 1);
    const float north = WK_CLAMP((place.y - on->low.y) / on->span.y, 0, 1);
    return (wk_point){on->area.x + east * on->area.width, on->area.y + (1 - north) * on->area.height};
}

static wk_rect square_at(const chart *on, wk_vec3 place, float side) {
    const wk_point at = point_of(on, place);
    return (wk_rect){at.x - side / 2, at.y - side / 2, side, side};
}

static void draw_pieces(wk_client *client, const chart *on, const char *classname) {
    WK_FOR (entity, wk_client_find_by_class(client, classname)) {
        const float side = fmaxf((entity->maxs.x - entity->mins.x) * on->area.width / on->span.x, 2.5f);
        wk_hud_rect(client, square_at(on, entity->origin, side), 0,
                    entity->team ? wk_team_color(entity->team) : (wk_color){130, 240, 255, 255});
    }
}

// The corners of the picture, where they meet the level of the camera's focus.
static void draw_overhead_view(wk_client *client, const chart *on, float ground) {
    const wk_point size = wk_hud_size(client), corners[] = {{0, 0}, {size.x, 0}, {size.x, size.y}, {0, size.y}};
    const wk_vec3 eye = wk_camera_origin(client);
    wk_point seen[4];
    for (int i = 0; i < 4; i++) {
        const wk_vec3 ray = wk_direction_at(client, corners[i]);
        seen[i] = point_of(on, wk_along(eye, ray, (ground - eye.z) / fminf(ray.z, -0.2f)));
    }
    for (int i = 0; i < 4; i++)
        wk_hud_line(client, seen[i], seen[(i + 1) % 4], 1, wk_faded(WK_HUD_TEXT, 0.8f));
}

static void draw_player(wk_client *client, const chart *on, const wk_entity *player, bool looking) {
    const wk_point at = point_of(on, player->origin);
    for (int side = -1; side <= 1 && looking; side += 2) {
        const wk_vec3 edge = wk_axes_of((wk_angles){0, wk_camera_angles(client).yaw + (float)side * 40}).forward;
        wk_hud_line(client, at, point_of(on, wk_along(player->origin, edge, on->span.x / 9)), 1,
                    wk_faded(WK_HUD_TEXT, 0.7f));
    }
    wk_hud_rect(client, square_at(on, player->origin, 8), 4, (wk_color){0, 0, 0, 200});
    wk_hud_rect(client, square_at(on, player->origin, 6), 3, WK_HUD_TEXT);
}

void wk_minimap_draw(wk_client *client, const wk_outpost_hud *hud, wk_rect map) {
    const chart on = chart_of(client, map);
    wk_draw_panel(client, (wk_rect){map.x - 4, map.y - 4, map.width + 8, map.height + 8});
    wk_hud_terrain(client, map, (wk_color){14, 46, 58, 255}, (wk_color){158, 168, 112, 255});
    draw_pieces(client, &on, "building");
    draw_pieces(client, &on, "unit");
    draw_pieces(client, &on, "player");
    for (size_t i = 0; i < hud->selection.count; i++) {
        const wk_entity *entity = wk_client_get(client, hud->selection.ids[i]);
        if (entity)
            wk_hud_rect(client, square_at(&on, entity->origin, 3), 0, WK_HUD_GOOD);
    }
    if (hud->alert.seconds_left > 0)
        wk_hud_frame(client, square_at(&on, hud->alert.origin, 6 + 22 * fmodf(hud->alert.seconds_left, 1)), 2,
                     WK_HUD_BAD);
    if (hud->overhead.on)
        draw_overhead_view(client, &on, hud->overhead.focus.z);
    if (wk_local_player(client))
        draw_player(client, &on, wk_local_player(client), !hud->overhead.on);
}
