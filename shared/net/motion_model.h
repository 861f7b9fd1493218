/// What both ends expect of a moving entity, and which code table suits each error. All in integers, so that every
/// machine agrees. After a change here, train the tables again and raise WK_PROTOCOL_VERSION.
#pragma once

#include "net/motion.h"

/// Speeds are in 256ths of a quantum a snapshot.
enum { WK_SPEED_ONE = 256 };

/// The contexts of each kind of symbol follow one another.
enum {
    WK_HEAD_CONTEXTS = 0,
    WK_X_CONTEXTS = WK_HEAD_CONTEXTS + 4 * 4 * 4 * 2,
    WK_Y_CONTEXTS = WK_X_CONTEXTS + 4 * 4 * 4 * 3,
    WK_Z_CONTEXTS = WK_Y_CONTEXTS + 4 * 4 * 8 * 2,
    WK_TILT_CONTEXTS = WK_Z_CONTEXTS + 4 * 3 * 4,
};
static_assert(WK_TILT_CONTEXTS + 4 == WK_MOTION_CONTEXTS, "Every context has a table");

typedef struct {
    int64_t x, y;
} wk_flat_speed;

typedef struct {
    int64_t age;
    wk_flat_speed speed;
    int32_t turn, rise;                     ///< Expected since the newest baseline.
    unsigned lag, pace, roughness, turning; ///< From 0 to 3.
    unsigned climbing;                      ///< 0 level, 1 steadily, 2 falling or jumping.
} wk_expectation;

/// The shortest way between two ten-bit angles.
static inline int32_t wk_angle_step(uint32_t from, uint32_t to) {
    return (int32_t)((to - from + 512) & 1023) - 512;
}

static inline int32_t wk_whole_quanta(int64_t scaled) {
    return (int32_t)((scaled + WK_SPEED_ONE / 2) >> 8);
}

static inline unsigned wk_grade(int64_t value, int64_t first, int64_t second, int64_t third) {
    return (unsigned)(value >= first) + (value >= second) + (value >= third);
}

/// Turns a velocity by an angle in 256ths of a quantum; a sharp turn is followed only part of the way.
static inline wk_flat_speed wk_steer(wk_flat_speed speed, int64_t angle) {
    const int64_t radians = WK_CLAMP(angle * 402 >> 8, -46000, 46000), square = radians * radians >> 16; // Of 65536.
    const int64_t sine = radians - (radians * square * 10923 >> 32), cosine = 65536 - square / 2;
    return (wk_flat_speed){(speed.x * cosine - speed.y * sine) >> 16, (speed.x * sine + speed.y * cosine) >> 16};
}

/// The speed along x, y, z and yaw between two baselines.
static inline void wk_speeds_between(const wk_baselines *from, int newer, int64_t speeds[4]) {
    const wk_motion *a = from->states[newer], *b = from->states[newer + 1];
    const int gap = (int)wk_age(from->ages, newer + 1) - (int)wk_age(from->ages, newer);
    const int64_t scale = gap > 1 ? 65536 / gap : 65536;
    for (int axis = 0; axis < 3; axis++)
        speeds[axis] = ((int64_t)a->position[axis] - b->position[axis]) * scale >> 8;
    speeds[3] = wk_angle_step(b->angles, a->angles) * scale >> 8;
}

/// A steady turn goes on; any other dies away.
static inline int32_t wk_expected_turn(int64_t age, int64_t recent, int64_t earlier) {
    if (llabs(recent - earlier) <= WK_SPEED_ONE && llabs(recent) >= 8 * WK_SPEED_ONE)
        return wk_whole_quanta((recent + earlier) * age / 2);
    return wk_whole_quanta(recent * (age == 1 ? 10 : age == 2 ? 15 : 18) / 16);
}

[[gnu::always_inline]] static inline wk_expectation wk_expect(const wk_baselines *from) {
    const int64_t one = WK_SPEED_ONE, age = wk_age(from->ages, 0);
    const int span = (int)wk_age(from->ages, 2) - (int)age;
    const bool has_third = wk_age(from->ages, 2) > wk_age(from->ages, 1);
    int64_t recent[4], earlier[4];
    wk_speeds_between(from, 0, recent);
    wk_speeds_between(from, has_third, earlier);
    wk_expectation expected = {.age = age,
                               .speed = {recent[0], recent[1]},
                               .turn = wk_expected_turn(age, recent[3], earlier[3]),
                               .lag = wk_grade(age, 2, 3, 5),
                               .pace = wk_grade(llabs(recent[0]) + llabs(recent[1]), 1, 28 * one, 112 * one),
                               .turning = wk_grade(llabs(recent[3]), one, 3 * one, 12 * one)};

    // Where motion is smooth, the mean of two speeds has less rounding in it than either.
    const wk_flat_speed before = wk_steer((wk_flat_speed){earlier[0], earlier[1]}, recent[3] * span / 2);
    const int64_t change = WK_MAX(llabs(recent[0] - before.x), llabs(recent[1] - before.y));
    expected.roughness = has_third ? wk_grade(change, one * 7 / 4, 5 * one, 24 * one) : 3;
    if (expected.roughness == 0)
        expected.speed = (wk_flat_speed){(recent[0] + before.x) / 2, (recent[1] + before.y) / 2};

    const int64_t pull = recent[2] - earlier[2];
    expected.climbing = llabs(pull) > 3 * one && recent[2] ? 2 : recent[2] || earlier[2];
    int64_t rise = llabs(pull) <= one ? (recent[2] + earlier[2]) * age / 2 : recent[2] * age;
    if (expected.climbing == 2 && pull < 0 && span > 0)
        rise += pull * age * wk_age(from->ages, 1) / span;
    expected.rise = wk_whole_quanta(rise);
    return expected;
}

/// Whether pitch or roll changed between the newest baselines. Then both are expected to, and are always sent.
static inline bool wk_is_tilting(const wk_baselines *from) {
    return (from->states[0]->angles ^ from->states[1]->angles) >> 10;
}

/// Pitch for a `shift` of 10, and roll for 20.
static inline uint32_t wk_expected_tilt(const wk_baselines *from, int shift) {
    const uint32_t newest = from->states[0]->angles >> shift;
    const int age = (int)wk_age(from->ages, 0), gap = (int)wk_age(from->ages, 1) - age;
    return newest +
           (uint32_t)(wk_angle_step(from->states[1]->angles >> shift, newest) * WK_MIN(age, 2) / (2 * WK_MAX(gap, 1)));
}

/// Most things go where they face, so yaw travels first and bends the expected path.
static inline void wk_expected_step(const wk_expectation *expected, int32_t turned, int32_t step[2]) {
    const int64_t share = expected->age == 1 ? 240 : expected->age == 2 ? 192 : 160;
    const wk_flat_speed speed = wk_steer(expected->speed, turned * (expected->climbing == 2 ? share / 4 : share));
    step[0] = wk_whole_quanta(speed.x * expected->age);
    step[1] = wk_whole_quanta(speed.y * expected->age);
}

// A `size` is the bit length of an error that has already been coded.

static inline unsigned wk_head_context(const wk_expectation *e) {
    return WK_HEAD_CONTEXTS + ((e->lag * 4 + e->turning) * 4 + e->pace) * 2 + (e->climbing > 0);
}
static inline unsigned wk_x_context(const wk_expectation *e, unsigned yaw_size) {
    return WK_X_CONTEXTS + ((e->lag * 4 + e->pace) * 4 + e->roughness) * 3 + (yaw_size > 2) + (yaw_size > 5);
}
static inline unsigned wk_y_context(const wk_expectation *e, unsigned x_size) {
    return WK_Y_CONTEXTS + ((e->lag * 4 + e->roughness) * 8 + WK_MIN(x_size, 7)) * 2 + (e->pace == 3);
}
static inline unsigned wk_z_context(const wk_expectation *e, unsigned x_size, unsigned y_size) {
    return WK_Z_CONTEXTS + (e->lag * 3 + e->climbing) * 4 + wk_grade(WK_MAX(x_size, y_size), 2, 4, 6);
}
static inline unsigned wk_tilt_context(const wk_expectation *e) {
    return WK_TILT_CONTEXTS + e->lag;
}
