/// Origins and angles on the wire. Each is predicted from up to three states that the receiver has, and what the
/// prediction missed is Huffman coded. The code depends on nothing else, so one serves every client with those states.
#pragma once

#include "net/bits.h"
#include <welkin/math.h>

/// How many snapshots both ends remember.
#define WK_HISTORY 32

/// An origin in eighths of a unit, and angles in 1024ths of a turn.
typedef struct {
    int32_t position[3];
    uint32_t angles; ///< Ten bits each: yaw, pitch and roll, from the lowest.
} wk_motion;

wk_motion wk_motion_of(wk_vec3 origin, wk_angles angles);
wk_vec3 wk_motion_origin(const wk_motion *motion);
/// Yaw is from 0 to 360; pitch and roll are from -180 to 180.
wk_angles wk_motion_angles(const wk_motion *motion);

/// The motions of many entities in recent snapshots. Zeroed is empty.
typedef struct {
    wk_motion *frames[WK_HISTORY];
    size_t capacity;
} wk_motion_history;

void wk_motion_history_grow(wk_motion_history *history, size_t capacity);
void wk_motion_history_free(wk_motion_history *history);

static inline wk_motion *wk_motion_at(const wk_motion_history *history, uint32_t frame, size_t index) {
    return &history->frames[frame % WK_HISTORY][index];
}

/// How many snapshots old three baselines are, five bits each from the newest. With fewer, the oldest is repeated.
typedef uint16_t wk_ages;
#define WK_AGES_BITS 15

static inline unsigned wk_age(wk_ages ages, int which) {
    return ages >> 5 * which & 31;
}

/// The three newest of the snapshots in `known`, whose bit N stands for the one that is N old. 0 if there are none.
static inline wk_ages wk_ages_of(uint32_t known) {
    if (!known)
        return 0;
    const uint32_t second = known & (known - 1) ? known & (known - 1) : known;
    const uint32_t third = second & (second - 1) ? second & (second - 1) : second;
    return (wk_ages)(__builtin_ctz(known) | __builtin_ctz(second) << 5 | __builtin_ctz(third) << 10);
}

typedef struct {
    wk_ages ages;
    const wk_motion *states[3];
} wk_baselines;

static inline wk_baselines wk_baselines_of(const wk_motion_history *history, uint32_t frame, size_t index,
                                           wk_ages ages) {
    return (wk_baselines){ages,
                          {wk_motion_at(history, frame - wk_age(ages, 0), index),
                           wk_motion_at(history, frame - wk_age(ages, 1), index),
                           wk_motion_at(history, frame - wk_age(ages, 2), index)}};
}

typedef struct wk_motion_coder wk_motion_coder;

/// Release with free().
wk_motion_coder *wk_motion_coder_create(void);
/// Returns the length of the code, or 0 if the motion is too far from the prediction for one of WK_MAX_BITS.
unsigned wk_motion_encode(const wk_motion_coder *coder, const wk_baselines *from, const wk_motion *motion,
                          uint64_t *code);
wk_motion wk_motion_decode(const wk_motion_coder *coder, const wk_baselines *from, wk_bit_reader *reader);

/// With no baseline.
void wk_put_motion(wk_bit_writer *writer, const wk_motion *motion);
wk_motion wk_take_motion(wk_bit_reader *reader);

// For training the tables.

enum { WK_MOTION_CONTEXTS = 628, WK_MOTION_SYMBOLS = 23, WK_MOTION_MAX_LENGTH = 12, WK_MOTION_MAX_TOKENS = 7 };

typedef struct {
    uint16_t context;
    uint8_t symbol, extra_count;
    uint32_t extra; ///< Bits that follow the symbol's code as they are.
} wk_motion_token;

/// Returns how many tokens stand for the motion, or 0 if it is too far from the prediction.
int wk_motion_tokens(const wk_baselines *from, const wk_motion *motion, wk_motion_token tokens[WK_MOTION_MAX_TOKENS]);
/// For each context, the length of each symbol's code as a letter: 'a' is 1 bit.
extern const char wk_motion_lengths[WK_MOTION_CONTEXTS][WK_MOTION_SYMBOLS + 1];
