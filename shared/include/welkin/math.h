/// Vectors, angles, colours and boxes. X is east, Y north and Z up.
#pragma once

#include <math.h>
#include <stdint.h>

#define WK_PI 3.14159265358979323846f

// The arguments of these three are evaluated more than once.
#define WK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WK_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WK_CLAMP(value, low, high) WK_MAX(low, WK_MIN(value, high))

typedef struct {
    float x, y, z;
} wk_vec3;

/// Degrees. Positive pitch looks down; yaw is counter-clockwise from +X.
typedef struct {
    float pitch, yaw, roll;
} wk_angles;

typedef struct {
    uint8_t r, g, b, a;
} wk_color;

typedef struct {
    wk_vec3 min, max;
} wk_box;

/// Where a rotation takes +X, +Y and +Z.
typedef struct {
    wk_vec3 forward, left, up;
} wk_axes;

static inline float wk_radians(float degrees) {
    return degrees * (WK_PI / 180);
}
static inline float wk_degrees(float radians) {
    return radians * (180 / WK_PI);
}
static inline float wk_lerp(float from, float to, float share) {
    return from + (to - from) * share;
}
/// The shortest turn between two headings, from -180 to 180.
static inline float wk_turn(float from, float to) {
    return (to - from) - 360 * floorf((to - from) / 360 + 0.5f);
}

static inline wk_vec3 wk_vec(float x, float y, float z) {
    return (wk_vec3){x, y, z};
}
static inline wk_vec3 wk_add(wk_vec3 a, wk_vec3 b) {
    return wk_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline wk_vec3 wk_sub(wk_vec3 a, wk_vec3 b) {
    return wk_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline wk_vec3 wk_scale(wk_vec3 v, float factor) {
    return wk_vec(v.x * factor, v.y * factor, v.z * factor);
}
/// `start + direction * distance`.
static inline wk_vec3 wk_along(wk_vec3 start, wk_vec3 direction, float distance) {
    return wk_add(start, wk_scale(direction, distance));
}
static inline wk_vec3 wk_mix(wk_vec3 from, wk_vec3 to, float share) {
    return wk_along(from, wk_sub(to, from), share);
}
static inline float wk_dot(wk_vec3 a, wk_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline wk_vec3 wk_cross(wk_vec3 a, wk_vec3 b) {
    return wk_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float wk_length(wk_vec3 v) {
    return sqrtf(wk_dot(v, v));
}
static inline float wk_distance(wk_vec3 a, wk_vec3 b) {
    return wk_length(wk_sub(a, b));
}
/// The zero vector stays zero.
static inline wk_vec3 wk_normalize(wk_vec3 v) {
    const float length = wk_length(v);
    return length > 0 ? wk_scale(v, 1 / length) : v;
}
/// X, Y or Z for axis 0, 1 or 2.
static inline float wk_component(wk_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}
static inline wk_vec3 wk_lowest(wk_vec3 a, wk_vec3 b) {
    return wk_vec(WK_MIN(a.x, b.x), WK_MIN(a.y, b.y), WK_MIN(a.z, b.z));
}
static inline wk_vec3 wk_highest(wk_vec3 a, wk_vec3 b) {
    return wk_vec(WK_MAX(a.x, b.x), WK_MAX(a.y, b.y), WK_MAX(a.z, b.z));
}

/// Roll about X, then pitch about Y, then yaw about Z.
static inline wk_axes wk_axes_of(wk_angles angles) {
    const float pitch = wk_radians(angles.pitch), yaw = wk_radians(angles.yaw), roll = wk_radians(angles.roll);
    const float sin_yaw = sinf(yaw), cos_yaw = cosf(yaw), sin_pitch = sinf(pitch), cos_pitch = cosf(pitch);
    const float sin_roll = sinf(roll), cos_roll = cosf(roll);
    const wk_vec3 left = {-sin_yaw, cos_yaw, 0}, up = {sin_pitch * cos_yaw, sin_pitch * sin_yaw, cos_pitch};
    return (wk_axes){.forward = {cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch},
                     .left = wk_along(wk_scale(left, cos_roll), up, sin_roll),
                     .up = wk_along(wk_scale(up, cos_roll), left, -sin_roll)};
}
/// The pitch and yaw that look along a direction.
static inline wk_angles wk_angles_of(wk_vec3 direction) {
    return (wk_angles){.pitch = wk_degrees(atan2f(-direction.z, hypotf(direction.x, direction.y))),
                       .yaw = wk_degrees(atan2f(direction.y, direction.x))};
}
/// From an object's own space to the world's.
static inline wk_vec3 wk_rotate(const wk_axes *axes, wk_vec3 v) {
    return wk_along(wk_along(wk_scale(axes->forward, v.x), axes->left, v.y), axes->up, v.z);
}
/// From the world's space to an object's own.
static inline wk_vec3 wk_unrotate(const wk_axes *axes, wk_vec3 v) {
    return wk_vec(wk_dot(axes->forward, v), wk_dot(axes->left, v), wk_dot(axes->up, v));
}

/// A box that holds nothing, ready to grow.
static inline wk_box wk_empty_box(void) {
    return (wk_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}
static inline wk_box wk_box_union(wk_box a, wk_box b) {
    return (wk_box){wk_lowest(a.min, b.min), wk_highest(a.max, b.max)};
}
static inline wk_box wk_box_include(wk_box box, wk_vec3 point) {
    return wk_box_union(box, (wk_box){point, point});
}
static inline wk_box wk_box_move(wk_box box, wk_vec3 offset) {
    return (wk_box){wk_add(box.min, offset), wk_add(box.max, offset)};
}
static inline wk_box wk_box_grow(wk_box box, float margin) {
    const wk_vec3 pad = {margin, margin, margin};
    return (wk_box){wk_sub(box.min, pad), wk_add(box.max, pad)};
}
static inline wk_vec3 wk_box_center(wk_box box) {
    return wk_mix(box.min, box.max, 0.5f);
}
/// Boxes that only touch count as overlapping.
static inline bool wk_box_overlaps(wk_box a, wk_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}
