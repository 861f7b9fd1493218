#include "hud/style.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

wk_color wk_faded(wk_color color, float share) {
    color.a = (uint8_t)((float)color.a * fmaxf(0, fminf(share, 1)));
    return color;
}

wk_color wk_health_color(float share) {
    return share > 0.6f ? WK_HUD_GOOD : share > 0.3f ? WK_HUD_CAUTION : WK_HUD_BAD;
}

wk_color wk_side_color(const wk_client *client, const wk_entity *entity) {
    const wk_entity *player = wk_local_player(client);
    return !player || !entity->team ? WK_HUD_CAUTION : entity->team == player->team ? WK_HUD_GOOD : WK_HUD_BAD;
}

void wk_draw_panel(wk_client *client, wk_rect rect) {
    wk_hud_rect(client, rect, 7, WK_HUD_PANEL);
}

void wk_draw_bar(wk_client *client, wk_rect rect, float share, wk_color color) {
    wk_hud_rect(client, (wk_rect){rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2}, 0,
                (wk_color){0, 0, 0, 170});
    rect.width *= fmaxf(0, fminf(share, 1));
    wk_hud_rect(client, rect, 0, color);
}

float wk_draw_label(wk_client *client, wk_point at, wk_text_style style, const char *format, ...) {
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return wk_hud_text(client, at, text, style).x;
}

void wk_keep_text(char *destination, size_t capacity, const char *text) {
    size_t length = strnlen(text, capacity - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    memcpy(destination, text, length);
    destination[length] = 0;
}
