// The look that the stock HUD's parts share.
#pragma once

#include <welkin/client.h>

#define WK_HUD_TEXT ((wk_color){236, 242, 250, 255})
#define WK_HUD_DIM ((wk_color){156, 172, 194, 255})
#define WK_HUD_ACCENT ((wk_color){110, 210, 255, 255})
#define WK_HUD_GOOD ((wk_color){116, 240, 146, 255})
#define WK_HUD_CAUTION ((wk_color){255, 212, 104, 255})
#define WK_HUD_BAD ((wk_color){255, 104, 88, 255})
#define WK_HUD_PANEL ((wk_color){10, 16, 28, 200})
#define WK_HUD_MARGIN 12.0f

/// The colour with its alpha scaled by a share from 0 to 1.
wk_color wk_faded(wk_color color, float share);
/// Green when whole, through yellow, to red.
wk_color wk_health_color(float share);
/// Green for the player's team, red for the others, and yellow for none.
wk_color wk_side_color(const wk_client *client, const wk_entity *entity);

void wk_draw_panel(wk_client *client, wk_rect rect);
/// A dark track, filled from the left.
void wk_draw_bar(wk_client *client, wk_rect rect, float share, wk_color color);
/// One line of formatted text. Returns its width.
float wk_draw_label(wk_client *client, wk_point at, wk_text_style style, const char *format, ...) WK_PRINTF(4, 5);
/// Copies as much as fits, cutting between characters.
void wk_keep_text(char *destination, size_t capacity, const char *text);
