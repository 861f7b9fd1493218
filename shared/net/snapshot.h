/// The format of snapshot packets. Snapshots are numbered by frame, from 1. Each entity that a client is sent has a
/// channel, a small number of that client's own. A packet covers a range of channels and decodes on its own.
///
///     varint frame, u8 flags, [u16 sequence], [u8 size, preface], varint first channel, operations as bits
///
/// An operation is its number in unary, then (but for WK_OP_AGES) how many channels it skips, then its record.
#pragma once

#include "net/details.h"

/// Twice the entities, since a channel stays in use until its client has heard that the entity left.
#define WK_MAX_CHANNELS (2 * WK_MAX_ENTITIES)
/// Frames stay below this, so that they compare without wrapping; the server starts afresh before.
#define WK_MAX_FRAME (UINT32_C(1) << 31)

enum {
    WK_SNAPSHOT_NUMBERED =
        1 << 0,                  ///< Has a sequence number, to be acknowledged. Others travel reliably, or not at all.
    WK_SNAPSHOT_WHOLE = 1 << 1,  ///< The channels that it skips have not changed.
    WK_SNAPSHOT_SYNCED = 1 << 2, ///< The client has acknowledged everything that there was when it joined.
    WK_SNAPSHOT_PREFACE = 1 << 3,
};

typedef enum {
    WK_OP_RUN,    ///< A count, then that many channels' motion codes.
    WK_OP_CHANGE, ///< A bit for "has baselines", a bit for "motion is coded", the motion, a bit for "details follow".
    WK_OP_AGES,   ///< The baselines of the records that follow.
    WK_OP_ENTER,  ///< Id, class, motion, and details against the class's defaults.
    WK_OP_LEAVE,
    WK_OP_END,
} wk_op;

/// Which of the latest numbered packets have been decoded.
typedef struct {
    uint16_t latest;
    uint64_t mask; ///< Bit N stands for `latest` - N.
} wk_acks;

/// The mask as it would be if `latest` had moved on to that number.
static inline uint64_t wk_acks_moved_to(wk_acks acks, uint16_t latest) {
    const unsigned ahead = ((unsigned)latest - acks.latest) & 0xffffu;
    return ahead < 64 ? acks.mask << ahead : 0;
}
