#include "scene/strokes.h"

#include "base/random.h"
#include "scene/paint.h"
#include "world/sweep.h"

enum { SIDE = 32, BOLT_SEGMENTS = 12, BOLT_JUMPS_PER_SECOND = 20 };
enum { SHADOW_ALPHA = 150 };
static constexpr float FLASH_BRIGHTNESS = 1.5f;
static constexpr float SHADOW_DROP = 256;
static constexpr float SHADOW_LIFT = 1.5f;
static constexpr float SHADOW_RADII_IN_SIGHT = 150;

// White, with an alpha that falls from the middle to the rim; or with `y_weight` 0, to the left and right edges.
static wk_texture *soft_texture(float y_weight, float hardness) {
    wk_color pixels[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float away = hypotf((float)(2 * x + 1 - SIDE), y_weight * (float)(2 * y + 1 - SIDE)) / (SIDE - 1);
            const float near = WK_CLAMP((1 - away) * hardness, 0, 1);
            pixels[y * SIDE + x] = (wk_color){255, 255, 255, (uint8_t)(255 * near * near * (3 - 2 * near))};
        }
    }
    return wk_texture_create(&(wk_texture_desc){SIDE, SIDE, pixels});
}

wk_strokes wk_strokes_create(void) {
    return (wk_strokes){.dot = soft_texture(1, 1.2f), .line = soft_texture(0, 1.2f), .blot = soft_texture(1, 2)};
}

void wk_strokes_free(wk_strokes *strokes) {
    wk_texture_destroy(strokes->dot);
    wk_texture_destroy(strokes->line);
    wk_texture_destroy(strokes->blot);
}

static const wk_texture *image_or(wk_draft *draft, const char *name, const wk_texture *plain) {
    return name && *name ? wk_library_texture(draft->library, WK_ART_IMAGE, name) : plain;
}

static wk_color faded(wk_color color, float strength) {
    color.a = (uint8_t)(color.a * WK_CLAMP(strength, 0, 1));
    return color;
}

bool wk_spray_start(wk_draft *draft, const wk_strokes *strokes, const wk_particles *style, wk_spray *spray) {
    const float reach = (fabsf(style->speed) + fabsf(style->gravity) * style->life / 2) * style->life;
    spray->texture = image_or(draft, style->image, strokes->dot);
    if (!spray->texture || !wk_draft_sees(draft, style->origin, reach + fmaxf(style->size, style->end_size)))
        return false;
    spray->style = *style;
    spray->style.color = wk_color_or_white(style->color);
    if (wk_is_black(style->end_color) && style->end_color.a == 0)
        spray->style.end_color = spray->style.color;
    if (style->end_size <= 0)
        spray->style.end_size = style->size;
    spray->axes = wk_axes_of(wk_angles_of(wk_length(style->direction) > 0 ? style->direction : wk_vec(0, 0, 1)));
    spray->least_cosine = cosf(wk_radians(WK_CLAMP(style->spread, 0, 180)));
    return true;
}

static wk_vec3 flight(const wk_spray *spray, wk_rng *rng, float age) {
    const wk_particles *style = &spray->style;
    const float cosine = wk_rng_between(rng, spray->least_cosine, 1), sine = sqrtf(WK_MAX(1 - cosine * cosine, 0));
    const float turn = wk_rng_between(rng, -WK_PI, WK_PI), speed = style->speed * wk_rng_between(rng, 0.5f, 1);
    const float coasted = style->drag > 0.01f ? (1 - expf(-style->drag * age)) / style->drag : age;
    const wk_vec3 way = wk_rotate(&spray->axes, wk_vec(cosine, sine * cosf(turn), sine * sinf(turn)));
    wk_vec3 point = wk_along(style->origin, way, speed * coasted);
    point.z -= style->gravity * age * age / 2;
    return point;
}

void wk_draw_particle(wk_draft *draft, wk_strokes *strokes, const wk_spray *spray, uint64_t seed, float age) {
    const wk_particles *style = &spray->style;
    wk_rng rng = {seed * 0x2545f4914f6cdd1du};
    const float spent = age / (style->life * wk_rng_between(&rng, 0.5f, 1));
    if (!(spent >= 0 && spent < 1) || strokes->particles >= WK_MAX_PARTICLES)
        return;
    const wk_vec3 point = flight(spray, &rng, age);
    const float radius = wk_lerp(style->size, style->end_size, spent) / 2;
    const wk_color mixed = wk_mix_colors(style->color, style->end_color, spent);
    // One that is about to pass through the eye would fill the screen.
    const float nearness = wk_dot(wk_sub(point, draft->view.eye), draft->view.forward) / (2 * radius) - 0.5f;
    const wk_color color =
        faded(style->additive ? mixed : wk_shade(mixed, draft->daylight), fminf(2 - 2 * spent, nearness));
    if (color.a == 0 || !wk_draft_sees(draft, point, radius))
        return;
    strokes->particles++;
    WK_PUSH(draft->billboards, (wk_billboard){.center = point,
                                              .right = wk_scale(draft->view.right, radius),
                                              .up = wk_scale(draft->view.down, -radius),
                                              .texture = spray->texture,
                                              .color = color,
                                              .mode = style->additive ? WK_DRAW_ADDITIVE : WK_DRAW_BLENDED});
}

static void draw_segment(wk_draft *draft, wk_vec3 from, wk_vec3 to, float width, wk_billboard billboard) {
    billboard.center = wk_mix(from, to, 0.5f);
    billboard.up = wk_sub(to, billboard.center);
    // Thinner than a pixel, it would break up into dots.
    const float pixel = wk_dot(wk_sub(billboard.center, draft->view.eye), draft->view.forward) / draft->view.focal_x;
    billboard.right = wk_scale(wk_normalize(wk_cross(wk_sub(billboard.center, draft->view.eye), billboard.up)),
                               fmaxf(width / 2, pixel));
    if (wk_draft_sees(draft, billboard.center, wk_length(billboard.up) + width))
        WK_PUSH(draft->billboards, billboard);
}

void wk_draw_beam(wk_draft *draft, const wk_strokes *strokes, const wk_beam *beam, uint64_t seed, float spent) {
    wk_vec3 start = beam->start, end = beam->end;
    const float span = wk_distance(start, end);
    if (beam->length > 0 && span > beam->length) {
        const float streak = beam->length / span, tail = spent * (1 - streak);
        start = wk_mix(beam->start, beam->end, tail);
        end = wk_mix(beam->start, beam->end, tail + streak);
    }
    const wk_billboard billboard = {.texture = image_or(draft, beam->image, strokes->line),
                                    .color = faded(wk_color_or_white(beam->color), beam->length > 0 ? 1 : 1 - spent),
                                    .mode = WK_DRAW_ADDITIVE};
    if (!billboard.texture || billboard.color.a == 0)
        return;
    wk_rng rng = {seed << 24 | (uint64_t)wk_cycle(draft->shot->time * BOLT_JUMPS_PER_SECOND, 1 << 24)};
    const int segments = beam->noise > 0 ? BOLT_SEGMENTS : 1;
    wk_vec3 from = start;
    for (int i = 1; i <= segments; i++) {
        const float share = (float)i / (float)segments, stray = i < segments ? beam->noise * sinf(share * WK_PI) : 0;
        const float x = wk_rng_between(&rng, -1, 1), y = wk_rng_between(&rng, -1, 1), z = wk_rng_between(&rng, -1, 1);
        const wk_vec3 to = wk_along(wk_mix(start, end, share), wk_vec(x, y, z), stray);
        draw_segment(draft, from, to, beam->width, billboard);
        from = to;
    }
}

void wk_draw_flash(wk_draft *draft, const wk_flash *flash, float spent) {
    if (flash->radius > 0 && wk_draft_sees(draft, flash->origin, flash->radius))
        WK_PUSH(draft->lights, (wk_point_light){flash->origin, flash->radius,
                                                wk_scale(wk_light_of(wk_color_or_white(flash->color)),
                                                         FLASH_BRIGHTNESS * (1 - spent))});
}

static int largest_on_screen_first(const void *left, const void *right, void *eye) {
    const wk_point_light *a = left, *b = right;
    const float first = a->radius * wk_distance(b->origin, *(wk_vec3 *)eye),
                second = b->radius * wk_distance(a->origin, *(wk_vec3 *)eye);
    return (first < second) - (first > second);
}

void wk_limit_lights(wk_draft *draft) {
    if (draft->lights.count <= WK_MAX_POINT_LIGHTS)
        return;
    qsort_r(draft->lights.items, draft->lights.count, sizeof(wk_point_light), largest_on_screen_first,
            &draft->view.eye);
    draft->lights.count = WK_MAX_POINT_LIGHTS;
}

// Most things stand on terrain, which needs no sweep.
static bool find_ground(const wk_level *level, wk_vec3 point, float radius, wk_vec3 *ground, wk_vec3 *normal) {
    for (const wk_terrain *terrain = level->terrains; terrain < level->terrains + level->terrain_count; terrain++) {
        const float z = wk_terrain_height(terrain, point.x, point.y), step = radius * 0.7f;
        if (!wk_terrain_covers(terrain, point.x, point.y) || fabsf(point.z - z) > 4)
            continue;
        const float east = wk_terrain_height(terrain, point.x + step, point.y),
                    west = wk_terrain_height(terrain, point.x - step, point.y);
        const float north = wk_terrain_height(terrain, point.x, point.y + step),
                    south = wk_terrain_height(terrain, point.x, point.y - step);
        *ground = wk_vec(point.x, point.y, fmaxf(z, fmaxf(east + west, north + south) / 2));
        *normal = wk_normalize(wk_vec(west - east, south - north, 2 * step));
        return true;
    }
    const wk_sweep_hit hit = wk_sweep(&(wk_space){.level = level}, wk_add(point, wk_vec(0, 0, 8)),
                                      wk_sub(point, wk_vec(0, 0, SHADOW_DROP)), (wk_box){}, WK_FILL_SOLID);
    *ground = hit.end;
    *normal = hit.normal;
    return hit.fraction < 1 && !hit.stuck;
}

void wk_draw_shadow(wk_draft *draft, const wk_strokes *strokes, wk_vec3 point, float radius) {
    const float nearness = 1 - wk_distance(point, draft->view.eye) / (radius * SHADOW_RADII_IN_SIGHT);
    wk_vec3 ground, normal;
    if (!draft->level || !(nearness > 0) || !wk_draft_sees(draft, point, radius + SHADOW_DROP / 4) ||
        !find_ground(draft->level, point, radius, &ground, &normal))
        return;
    const wk_axes axes = wk_axes_of(wk_angles_of(normal));
    const wk_color color =
        faded((wk_color){0, 0, 0, SHADOW_ALPHA}, fminf(4 * nearness, 1 - (point.z - ground.z) / SHADOW_DROP));
    if (color.a > 0)
        WK_PUSH(draft->billboards, (wk_billboard){.center = wk_along(ground, normal, SHADOW_LIFT),
                                                  .right = wk_scale(axes.left, radius),
                                                  .up = wk_scale(axes.up, radius),
                                                  .texture = strokes->blot,
                                                  .color = color,
                                                  .mode = WK_DRAW_BLENDED,
                                                  .layer = 2});
}
