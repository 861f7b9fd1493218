#include "convert/mdl.h"

#include "convert/skeleton.h"

#include <stdio.h>

enum {
    BONE_SIZE = 112,
    SEQUENCE_SIZE = 176,
    LABEL_SIZE = 32,
    CHANNELS = 6, // Position, then angles about X, Y and Z.
    MAX_GROUPS = 256,
    MAX_FRAMES = 8192,
    LOOPS = 1,
};

typedef struct {
    float values[CHANNELS];
} mdl_key;

typedef struct {
    wk_import *import;
    const uint8_t *bones;
    uint32_t bone_count;
    wk_source groups[MAX_GROUPS]; // The files that hold the animation; named once they have been asked for.
} mdl_skeleton;

static wk_bone_pose pose_of(const mdl_key *key) {
    const float *values = key->values;
    const float sx = sinf(values[3] / 2), cx = cosf(values[3] / 2), sy = sinf(values[4] / 2), cy = cosf(values[4] / 2);
    const float sz = sinf(values[5] / 2), cz = cosf(values[5] / 2);
    return (wk_bone_pose){.position = {values[0], values[1], values[2]},
                          .rotation = {sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
                                       cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz},
                          .scale = {1, 1, 1}};
}

static mdl_key default_key(const uint8_t *bone) {
    mdl_key key;
    memcpy(&key, bone + 64, sizeof key);
    return key;
}

/// Adds one run-length coded channel, which starts at the reader's position, to every frame's key.
static void add_channel(wk_reader *file, float scale, int channel, mdl_key *keys, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames && !file->failed;) {
        const uint8_t stored = wk_take_u8(file), total = wk_take_u8(file);
        const uint8_t *values = wk_take(file, stored, sizeof(int16_t));
        if (!values || !stored || !total)
            return;
        for (uint32_t i = 0; i < total && frame < frames; i++, frame++)
            keys[frame].values[channel] += scale * (float)wk_i16_at(values, 2 * WK_MIN(i, stored - 1u));
    }
}

static void read_keys(const uint8_t *bone, wk_reader *file, uint64_t offsets_at, mdl_key *keys, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++)
        keys[frame] = default_key(bone);
    const uint8_t *offsets = wk_records_at(file, offsets_at, CHANNELS, sizeof(uint16_t));
    for (int channel = 0; offsets && channel < CHANNELS; channel++) {
        if (wk_u16_at(offsets, 2 * channel)) {
            wk_seek(file, offsets_at + wk_u16_at(offsets, 2 * channel));
            add_channel(file, wk_f32_at(bone, 88 + 4 * channel), channel, keys, frames);
        }
    }
}

/// Moves the frames `share` of the way to one blend of a sequence.
static void mix_blend(const mdl_skeleton *skeleton, const uint8_t *sequence, wk_reader *file, uint64_t blend,
                      float share, wk_bone_pose *poses) {
    const uint32_t frames = wk_u32_at(sequence, 56), motion = wk_u32_at(sequence, 68),
                   motion_bone = wk_u32_at(sequence, 72);
    mdl_key *keys = WK_NEW(mdl_key, frames);
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        const uint64_t offsets_at = wk_u32_at(sequence, 124) + (blend * skeleton->bone_count + bone) * 2 * CHANNELS;
        read_keys(skeleton->bones + bone * BONE_SIZE, file, offsets_at, keys, frames);
        for (uint32_t frame = 0; frame < frames; frame++) {
            for (int axis = 0; axis < 3 && bone == motion_bone; axis++)
                if (motion >> axis & 1) // The game moves the entity along this axis instead.
                    keys[frame].values[axis] = 0;
            const wk_bone_pose pose = pose_of(&keys[frame]);
            wk_bone_pose *mixed = &poses[frame * skeleton->bone_count + bone];
            *mixed = wk_bone_pose_mix(mixed, &pose, share);
        }
    }
    free(keys);
}

static const wk_source *group_file(mdl_skeleton *skeleton, uint32_t number) {
    wk_source *group = &skeleton->groups[number];
    char suffix[16];
    (void)snprintf(suffix, sizeof suffix, "%02u", number);
    if (!group->name && !wk_mdl_read_companion(skeleton->import, suffix, group))
        wk_import_warn(skeleton->import, "%s is missing, so its sequences stand still", group->name);
    return group;
}

static const char *label_of(wk_import *import, const uint8_t *record) {
    return wk_arena_copy(&import->arena, record, LABEL_SIZE);
}

static bool read_sequence(mdl_skeleton *skeleton, const uint8_t *sequence) {
    wk_import *import = skeleton->import;
    const uint32_t frames = wk_u32_at(sequence, 56), blends = WK_MAX(wk_u32_at(sequence, 120), 1),
                   group = wk_u32_at(sequence, 156);
    const char *name = label_of(import, sequence);
    if (frames > MAX_FRAMES)
        return WK_REFUSE(import, "sequence \"%s\" is over the limit of %d frames", name, MAX_FRAMES);
    wk_bone_pose *poses =
        wk_skeleton_add_sequence(&import->model, name, WK_MAX(frames, 1), ((float)frames - 1) / wk_f32_at(sequence, 32),
                                 wk_u32_at(sequence, 36) & LOOPS);
    if (!poses || group >= MAX_GROUPS)
        return WK_REFUSE(import, "sequence \"%s\" is damaged, or over the limit of %d bone poses in all", name,
                         WK_MAX_POSES);
    const wk_source *source = group_file(skeleton, group);
    if (!source->data)
        return true;
    // Blends aim a model up and down or left and right. The middle aims straight.
    wk_reader file = wk_reader_of(source->data, source->size);
    mix_blend(skeleton, sequence, &file, (blends - 1) / 2, 1, poses);
    if (blends % 2 == 0)
        mix_blend(skeleton, sequence, &file, blends / 2, 0.5f, poses);
    return !file.failed || wk_fail(import->err, WK_IN_FILE(source->name), "sequence \"%s\" is cut short", name);
}

bool wk_mdl_read_skeleton(wk_import *import, wk_mdl_file *model) {
    mdl_skeleton skeleton = {.import = import, .groups = {import->file}};
    skeleton.bones = wk_mdl_array(&model->file, model->header + 140, BONE_SIZE, &skeleton.bone_count);
    for (uint32_t i = 0; i < skeleton.bone_count; i++) {
        const uint8_t *bone = skeleton.bones + i * BONE_SIZE;
        const mdl_key key = default_key(bone);
        if (!wk_skeleton_add_bone(&import->model, label_of(import, bone), (int32_t)wk_u32_at(bone, 32), pose_of(&key)))
            return WK_REFUSE(import, "over the limit of %d bones", WK_MODEL_MAX_BONES);
    }
    uint32_t count;
    const uint8_t *sequences = wk_mdl_array(&model->file, model->header + 164, SEQUENCE_SIZE, &count);
    for (uint32_t i = 0; i < count && skeleton.bone_count; i++)
        if (!read_sequence(&skeleton, sequences + i * SEQUENCE_SIZE))
            return false;
    for (uint32_t i = 0; i < skeleton.bone_count && count; i++)
        import->model.bones.items[i].rest = import->model.poses.items[i];
    return true;
}
