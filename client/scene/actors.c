#include "scene/actors.h"

#include "assets/pose.h"
#include "base/text.h"
#include "entity/classes.h"

static constexpr double POSE_BLEND_SECONDS = 0.2;
static constexpr double LIGHT_BLEND_SECONDS = 0.15;
enum { SHARED_STEPS_PER_SECOND = 30 };
// How far an actor moves before its light is traced again, and how far counts as a jump.
static constexpr float PROBE_STEP = 16;
static constexpr float PROBE_JUMP = 256;

wk_actor *wk_actor_of(wk_actors *actors, const wk_entity *entity) {
    const size_t slot = entity->id.bits ? wk_slot_of(entity->id) + 1 : 0;
    while (actors->count <= slot)
        WK_PUSH(*actors, (wk_actor){});
    wk_actor *actor = &actors->items[slot];
    if (actor->id.bits != entity->id.bits || slot == 0)
        *actor = (wk_actor){.id = entity->id};
    return actor;
}

int wk_sequence_named(const wk_model *model, const char *name) {
    const int named = wk_model_find_sequence(model, name);
    int64_t number = 0;
    return named == WK_MODEL_NONE && wk_parse_integer(name, &number) && number >= 0 && number < model->sequence_count
               ? (int)number
               : named;
}

static int find_sequence(const wk_model *model, const char *name, int likely) {
    if (!name || !*name)
        return WK_MODEL_NONE;
    if (likely >= 0 && (uint32_t)likely < model->sequence_count && wk_same(model->sequences[likely].name, name))
        return likely;
    return wk_sequence_named(model, name);
}

static double seconds_into(const wk_model_sequence *sequence, const wk_entity *entity, double time) {
    const double start =
        sequence->frame_count > 1 ? entity->frame * (double)sequence->seconds / (sequence->frame_count - 1) : 0;
    const double pace = entity->framerate == 0 ? 1 : WK_MAX(entity->framerate, 0);
    const double seconds = start + WK_MAX(time - entity->animtime, 0) * pace;
    return isfinite(seconds) ? WK_MAX(seconds, 0) : 0;
}

wk_cue wk_actor_cue(const wk_draft *draft, wk_actor *actor, const wk_entity *entity, const wk_resource *model) {
    const double time = draft->shot->time;
    wk_cue cue = {find_sequence(model->art.model, entity->sequence, actor->sequence)};
    if (cue.sequence != WK_MODEL_NONE)
        cue.seconds = seconds_into(&model->art.model->sequences[cue.sequence], entity, time);
    if (actor->model_serial != model->serial || fabs(time - actor->seen_at) > POSE_BLEND_SECONDS) {
        actor->changed_at = -INFINITY;
    } else if (actor->sequence != cue.sequence || actor->animtime != entity->animtime) {
        actor->previous = actor->last;
        actor->changed_at = actor->seen_at;
    }
    actor->model_serial = model->serial;
    actor->sequence = cue.sequence;
    actor->animtime = entity->animtime;
    actor->seen_at = time;
    return actor->last = cue;
}

int wk_cue_step(const wk_model *model, wk_cue cue, int steps) {
    const wk_model_sequence *sequence = &model->sequences[cue.sequence];
    const double place = sequence->seconds > 0 ? cue.seconds / sequence->seconds * steps : 0;
    return sequence->loops ? wk_cycle(place, steps) : (int)WK_MIN(place, steps);
}

static const wk_skin_matrix *matrices_of(wk_draft *draft, const wk_model *model, const wk_bone_pose *pose) {
    static_assert(sizeof(wk_bone_transform) == sizeof(wk_skin_matrix), "Matrices are passed on as they are");
    void *matrices = WK_ARENA_NEW(&draft->memory, wk_skin_matrix, model->bone_count);
    wk_pose_matrices(model, pose, matrices);
    return matrices;
}

const wk_skin_matrix *wk_pose_at(wk_draft *draft, const wk_model *model, wk_cue cue) {
    if (cue.sequence == WK_MODEL_NONE)
        return nullptr;
    wk_bone_pose pose[WK_MODEL_MAX_BONES];
    wk_pose_sample(model, cue.sequence, cue.seconds, pose);
    return matrices_of(draft, model, pose);
}

const wk_skin_matrix *wk_actor_pose(wk_draft *draft, const wk_actor *actor, const wk_model *model) {
    const double since = fabs(actor->seen_at - actor->changed_at);
    if (since >= POSE_BLEND_SECONDS)
        return wk_pose_at(draft, model, actor->last);
    wk_bone_pose pose[WK_MODEL_MAX_BONES], next[WK_MODEL_MAX_BONES];
    wk_pose_sample(model, actor->previous.sequence, actor->previous.seconds + since, pose);
    wk_pose_sample(model, actor->last.sequence, actor->last.seconds, next);
    wk_pose_blend(model, pose, next, (float)(since / POSE_BLEND_SECONDS));
    return matrices_of(draft, model, pose);
}

const wk_skin_matrix *wk_shared_pose(wk_draft *draft, wk_shared_poses *poses, const wk_resource *model, wk_cue cue) {
    if (cue.sequence == WK_MODEL_NONE)
        return nullptr;
    const wk_model_sequence *sequence = &model->art.model->sequences[cue.sequence];
    const int steps = (int)WK_CLAMP(sequence->seconds * SHARED_STEPS_PER_SECOND, 1, UINT16_MAX);
    const int step = wk_cue_step(model->art.model, cue, steps);
    const uint64_t key = (uint64_t)model->serial << 32 ^ (uint64_t)cue.sequence << 16 ^ (uint64_t)step;
    const size_t slot = (key * 0x9e3779b97f4a7c15u >> 40) % WK_SHARED_POSES;
    if (poses->known[slot].key != key) {
        poses->known[slot].key = key;
        poses->known[slot].matrices =
            wk_pose_at(draft, model->art.model, (wk_cue){cue.sequence, (double)sequence->seconds * step / steps});
    }
    return poses->known[slot].matrices;
}

static void probe_again(const wk_draft *draft, wk_actor *actor, wk_vec3 point, bool jumped) {
    wk_probe_light probe;
    if (!wk_lightmaps_probe(draft->lightmaps, point, &probe))
        return;
    actor->previous_probe = jumped ? probe : actor->probe;
    actor->probe = probe;
    actor->probe_point = point;
    actor->probed_at = draft->shot->time;
    actor->lightmap_serial = draft->lightmap_serial;
}

wk_lighting wk_actor_light(const wk_draft *draft, wk_actor *actor, wk_vec3 point) {
    const float moved =
        actor->lightmap_serial == draft->lightmap_serial ? wk_distance(point, actor->probe_point) : INFINITY;
    if (moved > PROBE_JUMP || (moved > PROBE_STEP && fabs(draft->shot->time - actor->probed_at) >= LIGHT_BLEND_SECONDS))
        probe_again(draft, actor, point, moved > PROBE_JUMP);
    if (actor->lightmap_serial != draft->lightmap_serial)
        return WK_DEFAULT_SUN; // The level is being replaced.
    const wk_lighting now = wk_lightmaps_lighting(draft->lightmaps, &actor->probe);
    const float share = (float)(fabs(draft->shot->time - actor->probed_at) / LIGHT_BLEND_SECONDS);
    if (share >= 1)
        return now;
    const wk_lighting before = wk_lightmaps_lighting(draft->lightmaps, &actor->previous_probe);
    return (wk_lighting){wk_mix(before.ambient, now.ambient, share), wk_mix(before.directed, now.directed, share),
                         wk_normalize(wk_mix(before.direction, now.direction, share))};
}
