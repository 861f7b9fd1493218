#include "scene/figures.h"

#include "scene/paint.h"
#include "scene/silhouettes.h"
#include "scene/sprites.h"

#include <limits.h>

enum { KIND_UNIT = 1, IMPOSTORS_PER_FRAME = 3 };
static constexpr float PLACEHOLDER_RADIUS = 16;
static constexpr float LEAST_RISEN = 0.15f;
static constexpr float SMALL_RADIUS = 48; // In pixels.
// A sequence can reach this many times as far from the origin as the rest pose does.
static constexpr float ANIMATED_REACH = 2;

void wk_figures_init(wk_figures *figures) {
    *figures = (wk_figures){.impostors = wk_impostors_create()};
}

void wk_figures_free(wk_figures *figures) {
    wk_impostors_destroy(figures->impostors);
    WK_RELEASE(figures->actors);
}

void wk_figures_start(wk_figures *figures, const wk_library *library, wk_model_mode mode, bool unhurried) {
    figures->mode = mode;
    memset(&figures->poses, 0, sizeof figures->poses);
    memset(figures->recent, 0, sizeof figures->recent);
    wk_impostors_start(figures->impostors, library, unhurried ? INT_MAX : IMPOSTORS_PER_FRAME);
}

// nullptr for no name.
static wk_resource *find_model(wk_draft *draft, wk_figures *figures, const char *name) {
    if (!name || !*name)
        return nullptr;
    const size_t slot = (uint64_t)(uintptr_t)name * 0x9e3779b97f4a7c15u >> 32 & (WK_FIGURE_NAMES - 1);
    if (figures->recent[slot].name != name) {
        figures->recent[slot].name = name;
        figures->recent[slot].asset = wk_library_get(draft->library, WK_ART_MODEL, name);
    }
    return figures->recent[slot].asset;
}

static wk_instance instance_at(const wk_entity *entity, const wk_mesh *mesh, float scale) {
    return (wk_instance){.mesh = mesh,
                         .origin = entity->origin,
                         .angles = entity->angles,
                         .scale = scale,
                         .id = entity->id.bits,
                         .team = entity->teamcolor};
}

// A cube as wide as the entity's box, whatever its scale: that was chosen for a model of unknown size.
static void draw_placeholder(wk_draft *draft, const wk_entity *entity) {
    const wk_art *cube = wk_library_placeholder(draft->library);
    const float width = entity->maxs.x - entity->mins.x;
    wk_instance instance = instance_at(entity, cube->mesh, width > 0 ? width / 2 : PLACEHOLDER_RADIUS);
    instance.origin = wk_center(entity);
    if (!wk_draft_sees(draft, instance.origin, 2 * instance.scale))
        return;
    wk_material *material = WK_ARENA_NEW(&draft->memory, wk_material, 1);
    material->diffuse = cube->textures[0];
    instance.materials = material;
    instance.material_count = 1;
    WK_PUSH(draft->instances, instance);
}

float wk_progress_of(wk_subject subject) {
    const double progress = wk_look_number(subject, WK_LOOK_PROGRESS, 1);
    return (float)WK_CLAMP(progress, 0, 1);
}

// What is unfinished shows only its top, as if it rose from the ground.
static void rise(wk_billboard *billboard, float progress) {
    const float shown = wk_lerp(LEAST_RISEN, 1, progress);
    billboard->center = wk_along(billboard->center, billboard->up, shown - 1);
    billboard->up = wk_scale(billboard->up, shown);
    billboard->v1 = wk_lerp(billboard->v0, billboard->v1, shown);
}

static wk_vec3 brightest_of(wk_lighting light) {
    return wk_add(light.ambient, light.directed);
}

static void draw_billboard(wk_draft *draft, wk_subject subject, wk_billboard billboard, wk_vec3 light) {
    const wk_finish finish = wk_finish_of(subject.entity);
    billboard.color = wk_shade(finish.tint, light);
    if (finish.mode != WK_DRAW_OPAQUE && billboard.mode != WK_DRAW_ADDITIVE)
        billboard.mode = finish.mode;
    if (wk_progress_of(subject) < 1)
        rise(&billboard, wk_progress_of(subject));
    if (finish.mode != WK_DRAW_HIDDEN)
        WK_PUSH(draft->billboards, billboard);
}

static void draw_sprite(wk_draft *draft, wk_figures *figures, wk_subject subject, const wk_art *sprite) {
    const bool stands = wk_look_number(subject, WK_LOOK_KIND, 0) != 0;
    const float footprint = wk_look_vector(subject, WK_LOOK_FOOTPRINT).z;
    const float height = footprint > 0 ? footprint : subject.entity->maxs.z;
    const wk_billboard billboard = wk_sprite_of(draft, subject, sprite, stands ? height : 0);
    if (!wk_draft_sees(draft, billboard.center, wk_length(wk_add(billboard.right, billboard.up))))
        return;
    wk_vec3 light = stands ? draft->daylight : wk_vec(1, 1, 1);
    if (stands && draft->lightmaps)
        light = brightest_of(wk_actor_light(draft, wk_actor_of(&figures->actors, subject.entity), billboard.center));
    draw_billboard(draft, subject, billboard, light);
}

// Without a scale of its own, a model covers as much ground as its footprint does.
static float scale_of(wk_subject subject, const wk_model *model) {
    if (subject.entity->scale > 0)
        return subject.entity->scale;
    const wk_vec3 footprint = wk_look_vector(subject, WK_LOOK_FOOTPRINT);
    const float area = (model->maxs[0] - model->mins[0]) * (model->maxs[1] - model->mins[1]);
    return footprint.x > 0 && footprint.y > 0 && area > 0 ? sqrtf(footprint.x * footprint.y / area) : 1;
}

// An entity's model, as it is in this frame.
typedef struct {
    wk_subject subject;
    wk_resource *asset;
    wk_actor *actor; // nullptr if it is neither animated nor lit by lightmaps.
    wk_outfit outfit;
    wk_cue cue;
    float radius;
    wk_instance instance;
} figure;

static void light_figure(wk_draft *draft, wk_figures *figures, figure *lit) {
    const wk_model *model = lit->asset->art.model;
    wk_instance *instance = &lit->instance;
    const float height = (model->mins[2] + model->maxs[2]) / 2 * instance->scale;
    instance->own_light = true;
    instance->light = wk_actor_light(draft, lit->actor, wk_along(instance->origin, wk_vec(0, 0, 1), height));

    const bool casts = draft->sunshine.z < 0 && lit->actor->probe.sunlit && instance->mode == WK_DRAW_OPAQUE &&
                       instance->id && wk_progress_of(lit->subject) >= 1;
    const wk_terrain *ground = casts ? wk_silhouette_ground(draft, instance->origin, lit->radius) : nullptr;
    wk_billboard outline;
    if (ground && wk_impostor_outline(figures->impostors, draft, instance, lit->asset, lit->outfit, lit->cue, &outline))
        wk_draw_silhouette(draft, ground, instance->origin, lit->radius, &outline);
}

static void pose_figure(wk_draft *draft, wk_figures *figures, figure *posed) {
    const wk_model *model = posed->asset->art.model;
    wk_instance *instance = &posed->instance;
    const bool small =
        posed->radius * draft->view.focal_x < SMALL_RADIUS * wk_distance(instance->origin, draft->view.eye);
    instance->bones = small ? wk_shared_pose(draft, &figures->poses, posed->asset, posed->cue)
                            : wk_actor_pose(draft, posed->actor, model);
    instance->bone_count = instance->bones ? (int)model->bone_count : 0;
}

static void show_figure(wk_draft *draft, wk_figures *figures, figure *shown, bool flat) {
    const wk_entity *entity = shown->subject.entity;
    const bool animated = shown->asset->art.model->sequence_count > 0;
    shown->actor = animated || draft->lightmaps ? wk_actor_of(&figures->actors, entity) : nullptr;
    shown->cue = animated ? wk_actor_cue(draft, shown->actor, entity, shown->asset) : (wk_cue){WK_MODEL_NONE};
    if (draft->lightmaps)
        light_figure(draft, figures, shown);
    wk_billboard billboard = {.u1 = 1, .v1 = 1, .mode = WK_DRAW_MASKED};
    const bool unfinished = flat && wk_progress_of(shown->subject) < 1; // Its model would show it as finished.
    if (flat && wk_impostor_for(figures->impostors, draft, &shown->instance, shown->asset, shown->outfit, shown->cue,
                                unfinished, &billboard)) {
        draw_billboard(draft, shown->subject, billboard,
                       shown->instance.own_light ? brightest_of(shown->instance.light) : draft->daylight);
        return;
    }
    if (unfinished)
        return;
    if (animated)
        pose_figure(draft, figures, shown);
    WK_PUSH(draft->instances, shown->instance);
}

static void draw_model(wk_draft *draft, wk_figures *figures, wk_subject subject, wk_resource *asset, bool flat) {
    const wk_entity *entity = subject.entity;
    const wk_model *model = asset->art.model;
    const float scale = scale_of(subject, model), radius = asset->art.radius * scale;
    const float reach = draft->sunshine.z < 0 ? WK_SILHOUETTE_REACH : model->sequence_count > 0 ? ANIMATED_REACH : 1;
    const bool seen = wk_draft_sees(draft, entity->origin, radius * reach);
    // Once a frame even out of view, so that its textures are loaded before it is seen.
    if (!seen && asset->note)
        return;
    const wk_finish finish = wk_finish_of(entity);
    figure shown = {subject, asset, .outfit = wk_outfit_of(entity), .radius = radius,
                    .instance = instance_at(entity, asset->art.mesh, scale)};
    shown.instance.materials = wk_materials_of(draft, asset, shown.outfit);
    shown.instance.material_count = (int)model->part_count;
    shown.instance.tint = finish.tint;
    shown.instance.mode = finish.mode;
    if (seen && shown.instance.materials && finish.mode != WK_DRAW_HIDDEN)
        show_figure(draft, figures, &shown, flat);
}

static bool wants_model(const wk_figures *figures, wk_subject subject) {
    if (subject.entity->id.bits == 0)
        return true;
    const bool unit = wk_look_number(subject, WK_LOOK_KIND, 0) == KIND_UNIT;
    return figures->mode >= (unit ? WK_MODELS_ALL : WK_MODELS_BUILDINGS) && wk_progress_of(subject) >= 1;
}

static bool is_ready(const wk_resource *asset) {
    return asset && asset->state == WK_RESOURCE_READY;
}

void wk_draw_figure(wk_draft *draft, wk_figures *figures, wk_subject subject) {
    wk_resource *model = find_model(draft, figures, subject.entity->model);
    wk_resource *sprite = find_model(draft, figures, wk_look_text(subject, WK_LOOK_SPRITE));
    if (!model && !sprite)
        return;
    const bool flat = !wants_model(figures, subject);
    wk_resource *asset = !model || (is_ready(sprite) && (flat || !is_ready(model))) ? sprite : model;
    if (asset->state == WK_RESOURCE_MISSING)
        draw_placeholder(draft, subject.entity);
    else if (asset->art.mesh)
        draw_model(draft, figures, subject, asset, flat);
    else if (is_ready(asset) && asset->art.model->frame_count > 0)
        draw_sprite(draft, figures, subject, &asset->art);
}

const wk_texture *wk_figure_portrait(wk_draft *draft, wk_figures *figures, const char *name, wk_color team) {
    wk_resource *asset = wk_library_get(draft->library, WK_ART_MODEL, name);
    if (!asset->art.mesh) {
        const wk_art *flat = is_ready(asset) ? &asset->art : wk_library_placeholder(draft->library);
        const bool framed = flat->model && flat->model->frame_count > 0;
        return asset->state == WK_RESOURCE_LOADING || flat->texture_count == 0
                   ? nullptr
                   : flat->textures[framed ? flat->model->frames[0].texture : 0];
    }
    const wk_entity sitter = {.teamcolor = team};
    wk_instance instance = instance_at(&sitter, asset->art.mesh, 1);
    instance.materials = wk_materials_of(draft, asset, wk_outfit_of(&sitter));
    instance.material_count = (int)asset->art.model->part_count;
    return instance.materials ? wk_impostor_portrait(figures->impostors, draft, &instance, asset, wk_outfit_of(&sitter))
                              : nullptr;
}
