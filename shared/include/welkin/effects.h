// Effects that a client shows for a moment. They are not entities: nothing replicates, hits or picks them.
#pragma once

#include <welkin/core.h>
#include <welkin/math.h>

/// A burst of particles, such as sparks or smoke. Each grows and changes colour, and fades as its life ends.
typedef struct {
    wk_vec3 origin;
    wk_vec3 direction;  ///< Zero is up
    float spread;       ///< Degrees from the direction; 180 is all round
    int count;          ///< Up to 1024
    float speed;        ///< Units a second; each particle has from half of it to all
    float gravity;      ///< Units a second squared, downwards; negative rises
    float drag;         ///< How quickly the speed dies away: by 63% in `1 / drag` seconds
    float life;         ///< Seconds, up to 60; each particle has from half of it to all
    float size;         ///< Units across
    float end_size;     ///< 0 keeps the size
    wk_color color;     ///< Zero is white
    wk_color end_color; ///< Zero keeps the colour
    bool additive;      ///< Glows, rather than covers what is behind
    const char *image;  ///< An asset name; nullptr or "" is a soft dot
} wk_particles;

/// A glowing line, such as a laser, a bolt of lightning or a tracer.
typedef struct {
    wk_vec3 start;
    wk_vec3 end;
    float width;
    wk_color color;    ///< Zero is white
    float life;        ///< Seconds, up to 60, over which it fades; 0 is one frame
    float noise;       ///< How far it jumps about, in units
    float length;      ///< Unless 0, only a streak this long shows, and flies from start to end in its life
    const char *image; ///< An asset name, with its width across the beam; nullptr or "" is a soft line
} wk_beam;

/// A light with no shadows, such as a muzzle flash.
typedef struct {
    wk_vec3 origin;
    float radius;
    wk_color color;
    float life; ///< Seconds, up to 60, over which it fades; 0 is one frame
} wk_flash;
