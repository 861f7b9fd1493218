// The public HUD calls, which draw only from a `draw` hook.
#include "app/state.h"

wk_point wk_hud_size(const wk_client *client) {
    return client->canvas.size;
}

wk_point wk_hud_measure(wk_client *client, const char *text, wk_text_style style) {
    return wk_canvas_measure(&client->canvas, text, style);
}

wk_point wk_hud_text(wk_client *client, wk_point at, const char *text, wk_text_style style) {
    return client->drawing ? wk_canvas_text(&client->canvas, at, text, style) : wk_hud_measure(client, text, style);
}

void wk_hud_rect(wk_client *client, wk_rect rect, float radius, wk_color color) {
    if (client->drawing)
        wk_canvas_rect(&client->canvas, rect, radius, color);
}

void wk_hud_frame(wk_client *client, wk_rect rect, float width, wk_color color) {
    if (client->drawing)
        wk_canvas_frame(&client->canvas, rect, width, color);
}

void wk_hud_line(wk_client *client, wk_point from, wk_point to, float width, wk_color color) {
    if (client->drawing)
        wk_canvas_line(&client->canvas, from, to, width, color);
}
