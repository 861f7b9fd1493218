/// What is remembered of each entity from frame to frame, so that its animation and its light change smoothly.
#pragma once

#include "scene/draft.h"

/// A moment in one of a model's sequences.
typedef struct {
    int sequence; ///< WK_MODEL_NONE is the rest pose.
    double seconds;
} wk_cue;

typedef struct {
    wk_id id;
    uint32_t model_serial; ///< Of the model that the sequences are in.
    int sequence;
    double animtime; ///< When that sequence started.
    double seen_at, changed_at;
    wk_cue last, previous; ///< As of `seen_at`, and of `changed_at`.

    uint32_t lightmap_serial; ///< Of the light that the probes are from.
    wk_vec3 probe_point;
    double probed_at;
    wk_probe_light probe, previous_probe;
} wk_actor;

/// By slot. Zeroed is empty.
typedef WK_ARRAY(wk_actor) wk_actors;

/// Good until the next call. Nothing is remembered of an entity with no id.
wk_actor *wk_actor_of(wk_actors *actors, const wk_entity *entity);

/// Where the entity's `sequence`, `animtime`, `framerate` and `frame` put it now.
wk_cue wk_actor_cue(const wk_draft *draft, wk_actor *actor, const wk_entity *entity, const wk_resource *model);
/// Which of that many equal steps of its sequence a cue is in; `steps` itself once one that does not loop has ended.
int wk_cue_step(const wk_model *model, wk_cue cue, int steps);
/// Skinning matrices that last for the frame, or nullptr at rest.
const wk_skin_matrix *wk_pose_at(wk_draft *draft, const wk_model *model, wk_cue cue);
/// The same for the last cue, blended with the sequence that was playing a moment ago.
const wk_skin_matrix *wk_actor_pose(wk_draft *draft, const wk_actor *actor, const wk_model *model);

#define WK_SHARED_POSES 512

/// Zero it before each frame.
typedef struct {
    struct {
        uint64_t key;
        const wk_skin_matrix *matrices;
    } known[WK_SHARED_POSES];
} wk_shared_poses;

/// As wk_pose_at, but in steps of a thirtieth of a second, which a crowd in the distance has in common.
const wk_skin_matrix *wk_shared_pose(wk_draft *draft, wk_shared_poses *poses, const wk_resource *model, wk_cue cue);

/// The light on an actor whose middle is at `point`. The draft must have lightmaps.
wk_lighting wk_actor_light(const wk_draft *draft, wk_actor *actor, wk_vec3 point);
/// The sequence with this name, or else of this number, or WK_MODEL_NONE.
int wk_sequence_named(const wk_model *model, const char *name);
