// The terrain as a shaded map, for minimaps.
#include "app/state.h"

enum { SIDE = 192 };

static uint8_t shade(uint8_t low, uint8_t high, float height, float light) {
    return (uint8_t)WK_CLAMP(wk_lerp(low, high, height) * light, 0, 255);
}

static wk_texture *make_relief(const wk_client *client, wk_color low, wk_color high) {
    const wk_vec3 least = wk_map_corner(client, false), span = wk_sub(wk_map_corner(client, true), least);
    const wk_vec3 east = {span.x / SIDE, 0, 0}, south = {0, -span.y / SIDE, 0};
    wk_color *pixels = WK_NEW(wk_color, (size_t)SIDE * SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const wk_vec3 point = wk_along(wk_along(least, east, (float)x), south, (float)(y - SIDE));
            const float z = wk_client_terrain_z(client, point);
            const float rise = wk_client_terrain_z(client, wk_add(point, wk_add(east, south))) - z;
            const float light = 1 + WK_CLAMP(0.9f * rise / fmaxf(east.x, 1), -0.5f, 0.4f); // From the north-west.
            const float height = sqrtf(fmaxf(z - least.z, 0) / fmaxf(span.z, 1));          // Lowlands get more shades.
            pixels[y * SIDE + x] = (wk_color){shade(low.r, high.r, height, light), shade(low.g, high.g, height, light),
                                              shade(low.b, high.b, height, light), shade(low.a, high.a, height, 1)};
        }
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){SIDE, SIDE, pixels, .no_mips = true});
    free(pixels);
    return texture;
}

void wk_relief_forget(wk_relief *relief) {
    wk_texture_destroy(relief->texture);
    relief->texture = nullptr;
}

void wk_hud_terrain(wk_client *client, wk_rect rect, wk_color low, wk_color high) {
    wk_relief *relief = &client->relief;
    if (!client->drawing.allowed)
        return;
    // The colours can change only between frames, since this frame may already hold the texture.
    const bool same = memcmp(&relief->low, &low, sizeof low) == 0 && memcmp(&relief->high, &high, sizeof high) == 0;
    if (!relief->texture || (!same && relief->frame != client->frames)) {
        wk_relief_forget(relief);
        *relief = (wk_relief){make_relief(client, low, high), low, high};
    }
    relief->frame = client->frames;
    wk_canvas_image(&client->canvas, rect, relief->texture, (wk_color){});
}
