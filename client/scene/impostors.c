#include "scene/impostors.h"

#include "base/hash.h"
#include "scene/sprites.h"

enum { SLOTS = 8192, WAYS = 8, MAX_BYTES = 96 << 20, FAVOURS_PER_FRAME = 2 };
enum {
    ELEVATIONS = 3,
    ELEVATION_STEP = 30,
    FRAMES_PER_SECOND = 8,
    MAX_FRAMES = 12,
    SMALL_SIDE = 64,
    USUAL_SIDE = 128,
    LARGE_SIDE = 256
};
// A model is photographed from so far away, in radii, that it has next to no perspective.
static constexpr float CAMERA_DISTANCE = 20;
static constexpr float STAGE_RADIUS = 100;
static constexpr float ROOM_TO_MOVE = 1.2f;
// What is left this colour is cut out. It is nearly black, so that it does not tint what is blended over it.
static const wk_color CLEAR = {3, 0, 2, 255};
static const wk_lighting STUDIO_LIGHT = {{0.7f, 0.7f, 0.7f}, {0.6f, 0.6f, 0.6f}, {-0.55f, 0.45f, 0.7035f}};

// What a picture shows. It has no padding, so that it can be hashed.
typedef struct {
    wk_outfit outfit;
    uint32_t model_serial;
    int sequence, frame, heading, elevation, side;
} subject;

typedef struct {
    uint64_t key; // 0 in an empty slot.
    uint64_t last_frame;
    wk_texture *texture;       // nullptr if nothing of the model shows.
    float x, y, width, height; // The middle and half the size of what is left after cropping, in radii.
} picture;

struct wk_impostors {
    wk_renderer *renderer;
    uint64_t frame;
    uint32_t library_revision; // In every key, so that a saved texture makes new pictures.
    int allowance, favours;    // Pictures that this frame may still make; and more, for those that are urgent.
    size_t bytes, sweep;
    wk_color pixels[LARGE_SIDE * LARGE_SIDE];
    picture pictures[SLOTS];
};

wk_impostors *wk_impostors_create(void) {
    return WK_NEW(wk_impostors, 1);
}

static void drop(wk_impostors *impostors, picture *dropped) {
    if (dropped->texture)
        impostors->bytes -= dropped->texture->bytes;
    wk_texture_destroy(dropped->texture);
    *dropped = (picture){};
}

// The last frame's count too, because a portrait is asked for before the frame that shows it.
static bool is_in_use(const wk_impostors *impostors, const picture *candidate) {
    return candidate->key && candidate->last_frame + 1 >= impostors->frame;
}

void wk_impostors_destroy(wk_impostors *impostors) {
    for (size_t i = 0; i < SLOTS; i++)
        wk_texture_destroy(impostors->pictures[i].texture);
    if (impostors->renderer)
        wk_renderer_destroy(impostors->renderer);
    free(impostors);
}

void wk_impostors_start(wk_impostors *impostors, const wk_library *library, int allowance) {
    impostors->frame++;
    impostors->library_revision = wk_library_revision(library);
    for (int i = 0; i < SLOTS / 32 && impostors->bytes > MAX_BYTES; i++) {
        picture *next = &impostors->pictures[impostors->sweep++ % SLOTS];
        if (!is_in_use(impostors, next))
            drop(impostors, next);
    }
    impostors->allowance = allowance;
    impostors->favours = FAVOURS_PER_FRAME;
}

static int frames_in(const wk_model_sequence *sequence) {
    return (int)WK_CLAMP(sequence->seconds * FRAMES_PER_SECOND, 1, MAX_FRAMES);
}

static int frame_at(const wk_model *model, wk_cue cue) {
    return cue.sequence == WK_MODEL_NONE ? 0 : wk_cue_step(model, cue, frames_in(&model->sequences[cue.sequence]));
}

// The sphere that holds a model however it is turned about Z, whose centre is this high above its origin.
typedef struct {
    float height, radius, girth;
} sphere;

static sphere sphere_of(const wk_model *model) {
    const float x = WK_MAX(-model->mins[0], model->maxs[0]), y = WK_MAX(-model->mins[1], model->maxs[1]);
    const float radius = wk_length(wk_vec(x, y, (model->maxs[2] - model->mins[2]) / 2));
    return (sphere){(model->mins[2] + model->maxs[2]) / 2,
                    WK_MAX(radius, 1e-6f) * (model->sequence_count ? ROOM_TO_MOVE : 1), WK_MAX(x, y)};
}

static const wk_frame *photograph(wk_impostors *impostors, wk_draft *draft, wk_instance instance, const wk_model *model,
                                  const subject *wanted) {
    const sphere bounds = sphere_of(model);
    wk_cue cue = {wanted->sequence};
    if (cue.sequence != WK_MODEL_NONE)
        cue.seconds =
            (double)model->sequences[cue.sequence].seconds * wanted->frame / frames_in(&model->sequences[cue.sequence]);
    instance = (wk_instance){.mesh = instance.mesh,
                             .materials = instance.materials,
                             .material_count = instance.material_count,
                             .bones = wk_pose_at(draft, model, cue),
                             .bone_count = (int)model->bone_count,
                             .origin = {0, 0, -bounds.height * STAGE_RADIUS / bounds.radius},
                             .angles = {.yaw = 180 - 360.0f / WK_HEADINGS * (float)wanted->heading},
                             .scale = STAGE_RADIUS / bounds.radius,
                             .team = instance.team};
    wk_camera camera = {.angles = {.pitch = (float)(wanted->elevation * ELEVATION_STEP)},
                        .fov = 2 * wk_degrees(atanf(1 / CAMERA_DISTANCE))};
    camera.origin = wk_scale(wk_axes_of(camera.angles).forward, -CAMERA_DISTANCE * STAGE_RADIUS);
    if (!impostors->renderer)
        impostors->renderer = wk_renderer_create(&(wk_render_options){.threads = 1});
    const wk_scene scene = {
        .camera = camera, .sun = STUDIO_LIGHT, .background = CLEAR, .instances = &instance, .instance_count = 1};
    return wk_renderer_draw(impostors->renderer, &scene, wanted->side, wanted->side);
}

// Returns the bounds of what is not clear, in x and y.
static wk_box cut_out(wk_impostors *impostors, const wk_frame *frame) {
    wk_box bounds = wk_empty_box();
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            wk_color *pixel = &impostors->pixels[y * frame->width + x];
            *pixel = frame->pixels[y * frame->stride + x];
            pixel->a = pixel->r == CLEAR.r && pixel->g == CLEAR.g && pixel->b == CLEAR.b ? 0 : 255;
            if (pixel->a)
                bounds = wk_box_include(bounds, wk_vec((float)x, (float)y, 0));
        }
    }
    return bounds;
}

// Filtering mixes in the colour of clear pixels, so each takes that of the nearest solid one in its row.
static void bleed(wk_color *row, int width) {
    wk_color nearest = {};
    for (int x = width; x-- > 0;)
        nearest = row[x].a ? row[x] : nearest;
    for (int x = 0; x < width; x++) {
        nearest = row[x].a ? row[x] : x + 1 < width && row[x + 1].a ? row[x + 1] : nearest;
        row[x] = (wk_color){nearest.r, nearest.g, nearest.b, row[x].a};
    }
}

static void develop(wk_impostors *impostors, const wk_frame *frame, picture *made) {
    const wk_box bounds = cut_out(impostors, frame);
    if (bounds.min.x > bounds.max.x)
        return;
    const int left = (int)bounds.min.x, top = (int)bounds.min.y;
    const int width = (int)bounds.max.x - left + 1, height = (int)bounds.max.y - top + 1;
    for (int y = 0; y < height; y++) {
        wk_color *row = &impostors->pixels[y * width];
        memmove(row, &impostors->pixels[(top + y) * frame->width + left], (size_t)width * sizeof *row);
        bleed(row, width);
    }
    made->texture = wk_texture_create(&(wk_texture_desc){width, height, impostors->pixels});
    impostors->bytes += made->texture->bytes;
    const float side = (float)frame->width;
    made->width = (float)width / side;
    made->height = (float)height / side;
    made->x = (float)(2 * left + width) / side - 1;
    made->y = 1 - (float)(2 * top + height) / side;
}

// The picture with this key, or else the slot that it can best have.
static picture *slot_for(wk_impostors *impostors, uint64_t key) {
    picture *ways = &impostors->pictures[(key >> 8) % (SLOTS / WAYS) * WAYS], *oldest = ways;
    for (picture *way = ways; way < ways + WAYS; way++) {
        if (way->key == key)
            return way;
        if (way->last_frame < oldest->last_frame)
            oldest = way;
    }
    return oldest;
}

// A picture that leans back would sink its foot into the ground, so it is brought nearer and made smaller to match.
static void place(const wk_draft *draft, const wk_instance *instance, sphere bounds, const picture *shown,
                  int elevation, float yaw, wk_billboard *billboard) {
    const wk_axes axes = wk_axes_of((wk_angles){(float)(elevation * ELEVATION_STEP), yaw, 0});
    const wk_vec3 center = wk_along(instance->origin, wk_vec(0, 0, 1), bounds.height * instance->scale);
    const float nearer = elevation > 0 ? bounds.girth * axes.up.z * instance->scale : 0;
    const float shrink = WK_MAX(1 - nearer / wk_distance(center, draft->view.eye), 0.25f);
    const float radius = bounds.radius * instance->scale * shrink;
    billboard->center = wk_along(wk_along(wk_mix(draft->view.eye, center, shrink), axes.left, -shown->x * radius),
                                 axes.up, shown->y * radius);
    billboard->right = wk_scale(axes.left, -shown->width * radius);
    billboard->up = wk_scale(axes.up, shown->height * radius);
    billboard->texture = shown->texture;
    billboard->id = instance->id;
}

static int elevation_of(const wk_draft *draft, wk_vec3 point) {
    const float degrees = wk_angles_of(wk_sub(point, draft->view.eye)).pitch;
    return (int)WK_CLAMP(degrees / ELEVATION_STEP + 0.35f, 0, ELEVATIONS - 1);
}

// nullptr if it is not there, and cannot be made now. What is urgent does not wait until every unit has its pictures.
static const picture *picture_of(wk_impostors *impostors, wk_draft *draft, const wk_instance *instance,
                                 const wk_model *model, const subject *wanted, bool urgent) {
    const uint64_t key = wk_checksum(wanted, sizeof *wanted, impostors->library_revision) | 1;
    picture *found = slot_for(impostors, key);
    if (found->key != key) {
        int *left = urgent && impostors->allowance <= 0 ? &impostors->favours : &impostors->allowance;
        if (*left <= 0 || impostors->bytes > MAX_BYTES || is_in_use(impostors, found))
            return nullptr;
        (*left)--;
        drop(impostors, found);
        found->key = key;
        develop(impostors, photograph(impostors, draft, *instance, model, wanted), found);
    }
    found->last_frame = impostors->frame;
    return found;
}

// The smallest that is not much enlarged on screen.
static int side_for(const wk_draft *draft, wk_vec3 origin, float radius) {
    const float needed = 1.5f * radius * draft->view.focal_x / wk_distance(origin, draft->view.eye);
    return needed > USUAL_SIDE ? LARGE_SIDE : needed > SMALL_SIDE ? USUAL_SIDE : SMALL_SIDE;
}

bool wk_impostor_for(wk_impostors *impostors, wk_draft *draft, const wk_instance *instance, const wk_resource *model,
                     wk_outfit outfit, wk_cue cue, bool urgent, wk_billboard *billboard) {
    const sphere bounds = sphere_of(model->art.model);
    const subject wanted = {
        .outfit = outfit,
        .model_serial = model->serial,
        .sequence = cue.sequence,
        .frame = frame_at(model->art.model, cue),
        .heading = wk_heading_from(wk_sub(draft->view.eye, instance->origin), instance->angles.yaw),
        .elevation = elevation_of(draft, wk_along(instance->origin, wk_vec(0, 0, 1), bounds.height * instance->scale)),
        .side = side_for(draft, instance->origin, bounds.radius * instance->scale)};
    const picture *shown = picture_of(impostors, draft, instance, model->art.model, &wanted, urgent);
    if (!shown || !shown->texture)
        return false;
    place(draft, instance, bounds, shown, wanted.elevation, draft->shot->camera.angles.yaw, billboard);
    return true;
}

bool wk_impostor_outline(wk_impostors *impostors, wk_draft *draft, const wk_instance *instance,
                         const wk_resource *model, wk_outfit outfit, wk_cue cue, wk_billboard *billboard) {
    const int heading = wk_heading_from(wk_scale(draft->sunshine, -1), instance->angles.yaw);
    const subject wanted = {outfit,  model->serial,     cue.sequence, frame_at(model->art.model, cue),
                            heading, .side = USUAL_SIDE};
    const picture *shown = picture_of(impostors, draft, instance, model->art.model, &wanted, false);
    if (shown)
        place(draft, instance, sphere_of(model->art.model), shown, 0, wk_angles_of(draft->sunshine).yaw, billboard);
    return shown && shown->texture;
}

const wk_texture *wk_impostor_portrait(wk_impostors *impostors, wk_draft *draft, const wk_instance *instance,
                                       const wk_resource *model, wk_outfit outfit) {
    const subject wanted = {outfit, model->serial, WK_MODEL_NONE, .heading = 1, .elevation = 1, .side = USUAL_SIDE};
    const picture *portrait = picture_of(impostors, draft, instance, model->art.model, &wanted, true);
    return portrait ? portrait->texture : nullptr;
}
