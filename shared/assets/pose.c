#include "assets/pose.h"

#include <welkin/math.h>

wk_bone_pose wk_bone_pose_mix(const wk_bone_pose *from, const wk_bone_pose *to, float amount) {
    wk_bone_pose mixed;
    for (int i = 0; i < 3; i++) {
        mixed.position[i] = wk_lerp(from->position[i], to->position[i], amount);
        mixed.scale[i] = wk_lerp(from->scale[i], to->scale[i], amount);
    }
    float agreement = 0, square = 0;
    for (int i = 0; i < 4; i++)
        agreement += from->rotation[i] * to->rotation[i];
    for (int i = 0; i < 4; i++) { // A quaternion and its negative are one rotation: take the nearer.
        mixed.rotation[i] = wk_lerp(from->rotation[i], agreement < 0 ? -to->rotation[i] : to->rotation[i], amount);
        square += mixed.rotation[i] * mixed.rotation[i];
    }
    const float to_unit = 1 / sqrtf(square);
    for (int i = 0; i < 4; i++)
        mixed.rotation[i] *= to_unit;
    return mixed;
}

/// From 0 at the first frame to 1 at the last.
static double progress_through(const wk_model_sequence *sequence, double seconds) {
    const double rounds = seconds / sequence->seconds;
    if (!isfinite(rounds))
        return 0;
    return sequence->loops ? rounds - floor(rounds) : WK_CLAMP(rounds, 0, 1);
}

void wk_pose_sample(const wk_model *model, int sequence, double seconds, wk_bone_pose *pose) {
    if (sequence < 0 || (uint32_t)sequence >= model->sequence_count) {
        for (uint32_t i = 0; i < model->bone_count; i++)
            pose[i] = model->bones[i].rest;
        return;
    }
    const wk_model_sequence *played = &model->sequences[sequence];
    const double place = progress_through(played, seconds) * (played->frame_count - 1);
    const uint32_t frame = (uint32_t)place, next = WK_MIN(frame + 1, played->frame_count - 1);
    for (uint32_t i = 0; i < model->bone_count; i++) {
        const wk_bone_pose *first = &model->poses[played->first_pose + i];
        pose[i] = wk_bone_pose_mix(first + frame * model->bone_count, first + next * model->bone_count,
                                   (float)(place - frame));
    }
}

void wk_pose_blend(const wk_model *model, wk_bone_pose *pose, const wk_bone_pose *other, float amount) {
    for (uint32_t i = 0; i < model->bone_count; i++)
        pose[i] = wk_bone_pose_mix(&pose[i], &other[i], amount);
}

static wk_bone_transform transform_of(const wk_bone_pose *pose) {
    const float x = pose->rotation[0], y = pose->rotation[1], z = pose->rotation[2], w = pose->rotation[3];
    wk_bone_transform transform = {{
        {1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), pose->position[0]},
        {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), pose->position[1]},
        {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), pose->position[2]},
    }};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            transform.rows[row][column] *= pose->scale[column];
    return transform;
}

wk_bone_transform wk_bone_transform_join(const wk_bone_transform *outer, const wk_bone_transform *inner) {
    wk_bone_transform joined;
    for (int row = 0; row < 3; row++) {
        const float *by = outer->rows[row];
        for (int column = 0; column < 4; column++)
            joined.rows[row][column] =
                by[0] * inner->rows[0][column] + by[1] * inner->rows[1][column] + by[2] * inner->rows[2][column];
        joined.rows[row][3] += by[3];
    }
    return joined;
}

void wk_pose_place(const wk_model_bone *bones, size_t count, const wk_bone_pose *pose, wk_bone_transform *places) {
    for (size_t i = 0; i < count; i++) {
        const wk_bone_transform local = transform_of(pose ? &pose[i] : &bones[i].rest);
        places[i] = bones[i].parent == WK_MODEL_NONE ? local : wk_bone_transform_join(&places[bones[i].parent], &local);
    }
}

void wk_pose_matrices(const wk_model *model, const wk_bone_pose *pose, wk_bone_transform *matrices) {
    wk_pose_place(model->bones, model->bone_count, pose, matrices);
    for (uint32_t i = 0; i < model->bone_count; i++)
        matrices[i] = wk_bone_transform_join(&matrices[i], &model->bones[i].inverse_rest);
}
