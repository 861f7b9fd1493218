// What the readers of animated formats share: bones, sequences, weights and the transforms that place vertices.
#pragma once

#include "assets/pose.h"
#include "convert/builder.h"

enum {
    WK_MAX_POSES = 2000000, // Bones times frames, over all of a model's sequences.
    WK_MAX_SEQUENCES = 4096,
    WK_SAMPLES_PER_SECOND = 30, // For formats whose keys are unevenly spaced.
};

#define WK_IDENTITY_POSE ((wk_bone_pose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})
#define WK_IDENTITY_TRANSFORM ((wk_bone_transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/// Adds a bone below an earlier one, or below none if `parent` is no such bone.
/// False once there are too many, or any sequence.
bool wk_skeleton_add_bone(wk_builder *builder, const char *name, int64_t parent, wk_bone_pose rest);
/// Adds a sequence and returns its frames, each in the rest pose, to be filled before the next call.
/// Returns nullptr if the model has no bones or too much animation. Add every bone first.
wk_bone_pose *wk_skeleton_add_sequence(wk_builder *builder, const char *name, uint64_t frame_count, float seconds,
                                       bool loops);
/// The number of frames that samples a sequence of this length.
uint64_t wk_skeleton_frames_for(double seconds);
/// Mends poses that hold bad numbers, and binds the bones to the rest pose. Call it last.
void wk_skeleton_finish(wk_builder *builder);

/// The strongest influences on one vertex. Zeroed is none.
typedef struct {
    uint32_t bones[4];
    float weights[4]; // Falling.
} wk_influences;

void wk_influences_add(wk_influences *influences, uint32_t bone, float weight);
/// A vertex with no influence follows the first bone. Bones from `bone_count` up count as the first too.
wk_model_weights wk_influences_pack(const wk_influences *influences, size_t bone_count);

wk_vec3 wk_transform_point(const wk_bone_transform *transform, wk_vec3 point);
/// Keeps a normal square to its surface and on its outer side, but not of unit length.
wk_vec3 wk_transform_normal(const wk_bone_transform *transform, wk_vec3 normal);
bool wk_transform_mirrors(const wk_bone_transform *transform);
/// The same pose for a model that has been turned by wk_from_y_up.
wk_bone_pose wk_pose_from_y_up(wk_bone_pose pose);
