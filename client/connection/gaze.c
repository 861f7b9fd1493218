#include "connection/gaze.h"

void wk_put_gaze(wk_buffer *packet, uint32_t frame, const wk_move_command *command) {
    wk_put_u32(packet, frame);
    wk_put_u16(packet, (uint16_t)command->pitch);
    wk_put_u16(packet, (uint16_t)command->yaw);
}

void wk_gaze_learn(wk_gaze *gaze, wk_reader packet) {
    const uint32_t frame = gaze->latest = wk_take_u32(&packet);
    wk_move_command command = {.pitch = (int16_t)wk_take_u16(&packet)};
    command.yaw = (int16_t)wk_take_u16(&packet);
    gaze->recent[frame % WK_COUNT(gaze->recent)].frame = frame;
    gaze->recent[frame % WK_COUNT(gaze->recent)].view = wk_move_view(&command);
}

bool wk_gaze_at(const wk_gaze *gaze, double frame, wk_angles *view) {
    uint32_t later = 0;
    for (uint32_t at = gaze->latest; at && gaze->latest - at < WK_COUNT(gaze->recent); at--) {
        if (gaze->recent[at % WK_COUNT(gaze->recent)].frame != at)
            continue;
        const wk_angles known = gaze->recent[at % WK_COUNT(gaze->recent)].view;
        const float share = later && at < frame ? (float)((frame - at) / (later - at)) : 0;
        *view = share > 0 ? (wk_angles){wk_lerp(known.pitch, view->pitch, share),
                                        known.yaw + wk_turn(known.yaw, view->yaw) * share}
                          : known;
        if (at <= frame)
            return true;
        later = at;
    }
    return later;
}
