#include "scene/sprites.h"

#include "scene/materials.h"
#include "scene/paint.h"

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

// One picture, in texels from the origin with y up.
typedef struct {
    const wk_texture *texture;
    float x, y; // Its middle.
    float width, height;
} picture;

static picture picture_of(const wk_art *sprite, const wk_entity *entity) {
    const wk_model_frame *frame = &sprite->model->frames[(uint32_t)entity->frame % sprite->model->frame_count];
    const wk_texture *texture = sprite->textures[frame->texture];
    const float width = (float)texture->levels[0].width, height = (float)texture->levels[0].height;
    return (picture){texture, frame->left + width / 2, frame->top - height / 2, width, height};
}

static void draw_picture(wk_draft *draft, const wk_entity *entity, const wk_model *model, picture shown, float scale) {
    const facing axes = facing_of(draft, entity, model->sprite_orientation);
    const wk_vec3 center = wk_along(wk_along(entity->origin, axes.right, shown.x * scale), axes.up, shown.y * scale);
    if (!wk_draft_sees(draft, center, (shown.width + shown.height) * scale / 2))
        return;
    WK_PUSH(draft->billboards, (wk_billboard){.center = center,
                                              .right = wk_scale(axes.right, shown.width * scale / 2),
                                              .up = wk_scale(axes.up, shown.height * scale / 2),
                                              .texture = shown.texture,
                                              .color = wk_tint_of(entity),
                                              .mode = wk_draw_mode_of(model->sprite_alpha),
                                              .id = entity->id.bits});
}

void wk_draw_sprite(wk_draft *draft, wk_subject subject, const wk_art *sprite) {
    const wk_entity *entity = subject.entity;
    draw_picture(draft, entity, sprite->model, picture_of(sprite, entity), entity->scale > 0 ? entity->scale : 1);
}

void wk_draw_standing_sprite(wk_draft *draft, wk_subject subject, const wk_art *sprite, float height) {
    picture shown = picture_of(sprite, subject.entity);
    shown.y = shown.height / 2;
    draw_picture(draft, subject.entity, sprite->model, shown, height / shown.height);
}
