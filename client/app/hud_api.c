// The public HUD calls, which draw only from a `draw` hook.
#include "app/state.h"

wk_point wk_hud_size(const wk_client *client) {
    return client->canvas.size;
}

wk_point wk_hud_measure(wk_client *client, const char *text, wk_text_style style) {
    return wk_canvas_measure(&client->canvas, text, style);
}

wk_point wk_hud_text(wk_client *client, wk_point at, const char *text, wk_text_style style) {
    return client->drawing.allowed ? wk_canvas_text(&client->canvas, at, text, style)
                                   : wk_hud_measure(client, text, style);
}

void wk_hud_rect(wk_client *client, wk_rect rect, float radius, wk_color color) {
    if (client->drawing.allowed)
        wk_canvas_rect(&client->canvas, rect, radius, color);
}

void wk_hud_frame(wk_client *client, wk_rect rect, float width, wk_color color) {
    if (client->drawing.allowed)
        wk_canvas_frame(&client->canvas, rect, width, color);
}

void wk_hud_line(wk_client *client, wk_point from, wk_point to, float width, wk_color color) {
    if (client->drawing.allowed)
        wk_canvas_line(&client->canvas, from, to, width, color);
}

void wk_hud_image(wk_client *client, wk_rect rect, const char *image, wk_color tint) {
    const wk_texture *texture = client->drawing.allowed ? wk_drawing_image(client, image) : nullptr;
    if (texture)
        wk_canvas_image(&client->canvas, rect, texture, tint);
}

void wk_hud_portrait(wk_client *client, wk_rect rect, const char *model, wk_color teamcolor) {
    const bool admitted = client->drawing.allowed && wk_drawing_admit(client, model);
    const wk_texture *texture = admitted ? wk_scenery_portrait(client->scenery, model, teamcolor) : nullptr;
    client->drawing.incomplete |= admitted && !texture && wk_scenery_model(client->scenery, model);
    if (!texture)
        return;
    const wk_point size = {(float)texture->levels[0].width, (float)texture->levels[0].height};
    const float scale = fminf(rect.width / size.x, rect.height / size.y);
    const wk_rect fitted = {rect.x + (rect.width - size.x * scale) / 2, rect.y + (rect.height - size.y * scale) / 2,
                            size.x * scale, size.y * scale};
    wk_canvas_image(&client->canvas, fitted, texture, (wk_color){});
}
