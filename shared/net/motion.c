// Quantising, and motions with no baseline.
#include "net/motion.h"

// Far beyond the world, and small enough that differences of positions never overflow.
#define FARTHEST 0x1p24f
enum { POSITION_ORDER = 13 };

static int32_t nearest(float value) {
    const float held = value > FARTHEST ? FARTHEST : value >= -FARTHEST ? value : -FARTHEST;
    return (int32_t)lrintf(held);
}

static uint32_t turn_of(float degrees) {
    return (uint32_t)nearest(degrees * (1024.0f / 360)) & 1023;
}

wk_motion wk_motion_of(wk_vec3 origin, wk_angles angles) {
    const uint32_t tilt =
        angles.pitch == 0 && angles.roll == 0 ? 0 : turn_of(angles.pitch) | turn_of(angles.roll) << 10;
    return (wk_motion){{nearest(origin.x * 8), nearest(origin.y * 8), nearest(origin.z * 8)},
                       turn_of(angles.yaw) | tilt << 10};
}

wk_vec3 wk_motion_origin(const wk_motion *motion) {
    return wk_vec((float)motion->position[0] / 8, (float)motion->position[1] / 8, (float)motion->position[2] / 8);
}

wk_angles wk_motion_angles(const wk_motion *motion) {
    const float step = 360.0f / 1024;
    const int pitch = (int)((motion->angles >> 10 ^ 512) & 1023), roll = (int)((motion->angles >> 20 ^ 512) & 1023);
    return (wk_angles){(float)(pitch - 512) * step, (float)(motion->angles & 1023) * step, (float)(roll - 512) * step};
}

void wk_motion_history_grow(wk_motion_history *history, size_t capacity) {
    for (int i = 0; i < WK_HISTORY; i++) {
        history->frames[i] = wk_resize(history->frames[i], capacity, sizeof(wk_motion));
        memset(history->frames[i] + history->capacity, 0, (capacity - history->capacity) * sizeof(wk_motion));
    }
    history->capacity = capacity;
}

void wk_motion_history_free(wk_motion_history *history) {
    for (int i = 0; i < WK_HISTORY; i++)
        free(history->frames[i]);
}

void wk_put_motion(wk_bit_writer *writer, const wk_motion *motion) {
    for (int axis = 0; axis < 3; axis++)
        wk_put_golomb(writer, wk_zigzag((uint32_t)motion->position[axis]), POSITION_ORDER);
    const bool tilted = motion->angles >> 10;
    wk_put_bits(writer, tilted, 1);
    wk_put_bits(writer, motion->angles, tilted ? 30 : 10);
}

wk_motion wk_take_motion(wk_bit_reader *reader) {
    wk_motion motion;
    for (int axis = 0; axis < 3; axis++)
        motion.position[axis] = (int32_t)wk_unzigzag(wk_take_golomb(reader, POSITION_ORDER));
    motion.angles = (uint32_t)wk_take_bits(reader, wk_take_bits(reader, 1) ? 30 : 10);
    return motion;
}
