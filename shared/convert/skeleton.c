#include "convert/skeleton.h"

#include "base/text.h"

#include <cglm/mat4.h>

bool wk_skeleton_add_bone(wk_builder *builder, const char *name, int64_t parent, wk_bone_pose rest) {
    if (builder->bones.count >= WK_MODEL_MAX_BONES || builder->sequences.count)
        return false;
    const bool has_parent = parent >= 0 && (size_t)parent < builder->bones.count;
    wk_model_bone bone = {.parent = has_parent ? (int32_t)parent : WK_MODEL_NONE, .rest = rest};
    wk_set_text(bone.name, sizeof bone.name, name);
    WK_PUSH(builder->bones, bone);
    return true;
}

wk_bone_pose *wk_skeleton_add_sequence(wk_builder *builder, const char *name, uint64_t frame_count, float seconds,
                                       bool loops) {
    const size_t first = builder->poses.count, bones = builder->bones.count;
    if (!bones || !frame_count || frame_count > (WK_MAX_POSES - first) / bones ||
        builder->sequences.count >= WK_MAX_SEQUENCES)
        return nullptr;
    wk_model_sequence sequence = {.first_pose = (uint32_t)first,
                                  .frame_count = (uint32_t)frame_count,
                                  .seconds = isfinite(seconds) && seconds > 0 ? seconds : 0,
                                  .loops = loops};
    wk_set_text(sequence.name, sizeof sequence.name, name);
    WK_PUSH(builder->sequences, sequence);
    for (size_t i = 0; i < frame_count * bones; i++)
        WK_PUSH(builder->poses, builder->bones.items[i % bones].rest);
    return builder->poses.items + first;
}

uint64_t wk_skeleton_frames_for(double seconds) {
    return (uint64_t)fmin(ceil(fmax(seconds, 0) * WK_SAMPLES_PER_SECOND - 0.01), WK_MAX_POSES) + 1;
}

static void mend(wk_bone_pose *pose) {
    float square = 0, rest = 0;
    for (int i = 0; i < 4; i++)
        square += pose->rotation[i] * pose->rotation[i];
    for (int i = 0; i < 3; i++)
        rest += pose->position[i] * pose->position[i] + pose->scale[i] * pose->scale[i];
    if (!isfinite(rest))
        *pose = WK_IDENTITY_POSE;
    else if (!isnormal(square))
        memcpy(pose->rotation, WK_IDENTITY_POSE.rotation, sizeof pose->rotation);
    else
        for (int i = 0; i < 4; i++)
            pose->rotation[i] /= sqrtf(square);
}

/// A bone that is scaled to nothing has no inverse, and gets the identity.
static wk_bone_transform inverse_of(const wk_bone_transform *transform) {
    mat4 matrix = GLM_MAT4_IDENTITY_INIT; // The transpose of the inverse is the inverse of the transpose.
    memcpy(matrix, transform, sizeof *transform);
    glm_mat4_inv(matrix, matrix);
    wk_bone_transform inverse;
    memcpy(&inverse, matrix, sizeof inverse);
    return isfinite(glm_mat4_trace(matrix)) ? inverse : WK_IDENTITY_TRANSFORM;
}

void wk_skeleton_finish(wk_builder *builder) {
    WK_EACH (pose, builder->poses)
        mend(pose);
    WK_EACH (bone, builder->bones)
        mend(&bone->rest);
    wk_bone_transform places[WK_MODEL_MAX_BONES];
    wk_pose_place(builder->bones.items, builder->bones.count, nullptr, places);
    for (size_t i = 0; i < builder->bones.count; i++)
        builder->bones.items[i].inverse_rest = inverse_of(&places[i]);
}

void wk_influences_add(wk_influences *influences, uint32_t bone, float weight) {
    if (!isfinite(weight) || weight <= influences->weights[3])
        return;
    int place = 3;
    for (; place > 0 && influences->weights[place - 1] < weight; place--) {
        influences->bones[place] = influences->bones[place - 1];
        influences->weights[place] = influences->weights[place - 1];
    }
    influences->bones[place] = bone;
    influences->weights[place] = weight;
}

wk_model_weights wk_influences_pack(const wk_influences *influences, size_t bone_count) {
    const float *weights = influences->weights;
    const double total = (double)weights[0] + weights[1] + weights[2] + weights[3];
    wk_model_weights packed = {.weights = {UINT8_MAX}};
    for (int i = 0; i < 4 && weights[i] > 0; i++) {
        packed.bones[i] = influences->bones[i] < bone_count ? (uint8_t)influences->bones[i] : 0;
        if (i > 0) { // What rounding leaves over stays with the heaviest.
            packed.weights[i] = (uint8_t)(weights[i] / total * UINT8_MAX);
            packed.weights[0] -= packed.weights[i];
        }
    }
    return packed;
}

wk_vec3 wk_transform_point(const wk_bone_transform *transform, wk_vec3 point) {
    const float (*rows)[4] = transform->rows;
    return wk_vec(wk_dot(wk_vec_from(rows[0]), point) + rows[0][3], wk_dot(wk_vec_from(rows[1]), point) + rows[1][3],
                  wk_dot(wk_vec_from(rows[2]), point) + rows[2][3]);
}

bool wk_transform_mirrors(const wk_bone_transform *transform) {
    const float (*rows)[4] = transform->rows;
    return wk_dot(wk_vec_from(rows[0]), wk_cross(wk_vec_from(rows[1]), wk_vec_from(rows[2]))) < 0;
}

wk_vec3 wk_transform_normal(const wk_bone_transform *transform, wk_vec3 normal) {
    const wk_vec3 x = wk_vec_from(transform->rows[0]), y = wk_vec_from(transform->rows[1]),
                  z = wk_vec_from(transform->rows[2]);
    const wk_vec3 turned = {wk_dot(wk_cross(y, z), normal), wk_dot(wk_cross(z, x), normal),
                            wk_dot(wk_cross(x, y), normal)};
    return wk_scale(turned, wk_transform_mirrors(transform) ? -1 : 1);
}

wk_bone_pose wk_pose_from_y_up(wk_bone_pose pose) {
    float *const vectors[] = {pose.position, pose.rotation, pose.scale};
    for (size_t i = 0; i < WK_COUNT(vectors); i++)
        wk_vec_store(wk_from_y_up(vectors[i][0], vectors[i][1], vectors[i][2]), vectors[i]);
    return pose;
}
