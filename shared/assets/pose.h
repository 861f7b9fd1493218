// From a model's sequences to skinning matrices. Every array here has one element a bone.
#pragma once

#include "assets/model.h"

/// Writes the pose `seconds` into a sequence, which wraps if it loops and otherwise holds its last frame.
/// A sequence that the model lacks gives the rest pose.
void wk_pose_sample(const wk_model *model, int sequence, double seconds, wk_bone_pose *pose);

/// Moves `pose` towards `other`: not at all for an amount of 0, all the way for 1.
void wk_pose_blend(const wk_model *model, wk_bone_pose *pose, const wk_bone_pose *other, float amount);

/// Writes the transforms that take rest-pose vertices to `pose`.
void wk_pose_matrices(const wk_model *model, const wk_bone_pose *pose, wk_bone_transform *matrices);

/// Writes the transforms from each bone's own space to the model's. With a nullptr `pose`, those of the rest pose.
void wk_pose_place(const wk_model_bone *bones, size_t count, const wk_bone_pose *pose, wk_bone_transform *places);

/// Returns the pose that is `amount` of the way from one to the other.
wk_bone_pose wk_bone_pose_mix(const wk_bone_pose *from, const wk_bone_pose *to, float amount);

/// Returns the transform that applies `inner` and then `outer`.
wk_bone_transform wk_bone_transform_join(const wk_bone_transform *outer, const wk_bone_transform *inner);
