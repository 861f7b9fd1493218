/// Shared by the files that make up a replica.
#pragma once

#include "net/replica.h"

typedef struct {
    wk_entity *entity; ///< nullptr in an empty channel.
    uint32_t frame;    ///< The newest that has said anything of this channel.
    uint32_t have;     ///< Bit N: the motion of frame - N is in the history.
    uint32_t listed;   ///< Its place in `entities`.
    float lag;         ///< Frames by which it is drawn behind the rest, because it is updated less often.
    wk_versions versions;
} wk_held_channel;

struct wk_replica {
    const wk_classes *classes;
    wk_layout *layouts;
    wk_motion_coder *coder;
    wk_replica_hooks hooks;
    WK_ARRAY(wk_held_channel) channels;
    wk_motion_history motions;
    WK_ARRAY(wk_entity *) entities;
    WK_ARRAY(uint32_t) channel_of; ///< By slot; believed only if that channel's entity has the slot.
    wk_strings strings;
    wk_buffer text;
    uint32_t frame;
    wk_acks acks;
    bool rationed; ///< The newest snapshot left changes out.
    double placed_at;
};

static inline void wk_put_at(wk_entity *entity, const wk_motion *motion) {
    entity->origin = wk_motion_origin(motion);
    entity->angles = wk_motion_angles(motion);
}
