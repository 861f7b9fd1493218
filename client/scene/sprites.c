#include "scene/sprites.h"

#include "scene/materials.h"

enum { DEFAULT_FRAME_RATE = 10, MAX_SHEET_ROWS = 1024 };
// A glow is always as large as it would be from this far away.
static constexpr float GLOW_DISTANCE = 200;
static constexpr float GLOW_CLEARANCE = 32;
static const wk_vec3 UP = {0, 0, 1};

typedef struct {
    wk_vec3 right, up;
} facing;

static facing facing_of(const wk_draft *draft, const wk_entity *entity, wk_sprite_orientation orientation) {
    const facing view = {draft->view.right, wk_scale(draft->view.down, -1)};
    switch (orientation) {
    case WK_SPRITE_UPRIGHT_FACING:
        return (facing){wk_normalize(wk_cross(wk_sub(entity->origin, draft->view.eye), UP)), UP};
    case WK_SPRITE_PARALLEL:
        return view;
    case WK_SPRITE_ORIENTED: {
        const wk_axes axes = wk_axes_of(entity->angles);
        return (facing){wk_scale(axes.left, -1), axes.up};
    }
    case WK_SPRITE_PARALLEL_ROLLED: {
        const float sine = sinf(wk_radians(entity->angles.roll)), cosine = cosf(wk_radians(entity->angles.roll));
        return (facing){wk_along(wk_scale(view.right, cosine), view.up, sine),
                        wk_along(wk_scale(view.up, cosine), view.right, -sine)};
    }
    default:
        return (facing){draft->level_right, UP};
    }
}

int wk_heading_from(wk_vec3 direction, float yaw) {
    const float bearing = wk_degrees(atan2f(direction.y, direction.x));
    return wk_cycle((bearing - yaw) / (360.0 / WK_HEADINGS) + 0.5, WK_HEADINGS);
}

static int frame_of(const wk_draft *draft, const wk_entity *entity, int count) {
    if (count == 1)
        return 0;
    const double usual = entity->frame == 0 ? DEFAULT_FRAME_RATE : 0;
    const double rate = entity->framerate == 0 ? usual : WK_MAX(entity->framerate, 0);
    return wk_cycle(entity->frame + (draft->shot->time - entity->animtime) * rate, count);
}

// One picture, in texels from the origin with y up.
typedef struct {
    const wk_texture *texture;
    float u0, v0, u1, v1;
    float x, y; // Its middle.
    float width, height;
} picture;

static picture whole_frame(const wk_art *sprite, int index) {
    const wk_model_frame *frame = &sprite->model->frames[index];
    const wk_image *image = &sprite->model->textures[frame->texture].image;
    const float width = (float)image->width, height = (float)image->height;
    return (picture){sprite->textures[frame->texture], 0,     0,     1, 1, frame->left + width / 2,
                     frame->top - height / 2,          width, height};
}

static picture cell_of(picture sheet, int column, int columns, int row, int rows) {
    sheet.u0 = (float)column / (float)columns;
    sheet.u1 = (float)(column + 1) / (float)columns;
    sheet.v0 = (float)row / (float)rows;
    sheet.v1 = (float)(row + 1) / (float)rows;
    sheet.width /= (float)columns;
    sheet.height /= (float)rows;
    return sheet;
}

// A file of several frames lists the headings of each moment in turn. One image is a sheet with a row for each moment.
static picture picture_of(const wk_draft *draft, wk_subject subject, const wk_art *sprite) {
    const wk_entity *entity = subject.entity;
    const int count = (int)sprite->model->frame_count;
    const bool turns =
        wk_look_number(subject, WK_LOOK_HEADINGS, 1) == WK_HEADINGS && (count == 1 || count >= WK_HEADINGS);
    const int headings = turns ? WK_HEADINGS : 1,
              heading = turns ? wk_heading_from(wk_sub(draft->view.eye, entity->origin), entity->angles.yaw) : 0;
    if (count > 1)
        return whole_frame(sprite, frame_of(draft, entity, count / headings) * headings + heading);
    const int rows = (int)wk_look_within(subject, WK_LOOK_FRAMES, 1, MAX_SHEET_ROWS);
    return cell_of(whole_frame(sprite, 0), heading, headings, frame_of(draft, entity, rows), rows);
}

wk_billboard wk_sprite_of(const wk_draft *draft, wk_subject subject, const wk_art *sprite, float height) {
    const wk_entity *entity = subject.entity;
    const facing axes = facing_of(draft, entity, sprite->model->sprite_orientation);
    picture shown = picture_of(draft, subject, sprite);
    wk_vec3 origin = entity->origin;
    float scale = entity->scale > 0 ? entity->scale : 1;
    if (height > 0) {
        scale = height / shown.height;
        shown.y = shown.height / 2;
    } else if (entity->rendermode == WK_RENDER_GLOW) {
        // It keeps its size on screen, and stands clear of the lamp that it is on.
        const float distance = wk_distance(origin, draft->view.eye),
                    nearer = WK_MAX(distance - GLOW_CLEARANCE, distance / 2);
        origin = distance > 0 ? wk_mix(draft->view.eye, origin, nearer / distance) : origin;
        scale *= nearer / GLOW_DISTANCE;
    }
    return (wk_billboard){.center = wk_along(wk_along(origin, axes.right, shown.x * scale), axes.up, shown.y * scale),
                          .right = wk_scale(axes.right, shown.width * scale / 2),
                          .up = wk_scale(axes.up, shown.height * scale / 2),
                          .texture = shown.texture,
                          .u0 = shown.u0,
                          .v0 = shown.v0,
                          .u1 = shown.u1,
                          .v1 = shown.v1,
                          .mode = wk_draw_mode_of(sprite->model->sprite_alpha),
                          .id = entity->id.bits};
}
