/// Walks a polygon's edges down the screen and fills the spans between them. Every value is a share of the way
/// between two others, never a gradient, so nothing overflows however thin or near the polygon is.
#include "fixed/pixel.h"

/// What stays the same across a polygon. It is filled in at the first pixel that shows.
typedef struct {
    wk_fx_frame *frame;
    const wk_fx_surface *surface;
    const wk_fx_corner *corners;
    int count;
    bool ready, textured;
    const wk_fx_shades *shades;
    int footprint; ///< With wk_fx_log_texels, and less three times the nearness's logarithm, wk_fx_level_for's.
    int diffuse_size, emissive_size;
    const wk_fx_level *diffuse, *emissive;
    int32_t levels_nearness; ///< Those were chosen for this, and serve within a sixteenth of it.
} polygon;

typedef struct {
    const wk_fx_corner *top, *bottom;
    int index, end_row;
    int64_t inverse; ///< 2^54 over its height.
    int32_t share;   ///< Of the way down, on this row.
    wk_fx x;
} edge;

static int log_area(int64_t ax, int64_t ay, int64_t bx, int64_t by) {
    return wk_fx_log2((uint64_t)wk_fx_abs((ax >> 1) * by - (ay >> 1) * bx));
}

/// In perspective, a pixel's share of a flat texture goes with the cube of its depth.
static int footprint_of(const wk_fx_corner *corners, int count) {
    const wk_fx_corner *a = corners, *b = &corners[count / 3], *c = &corners[count * 2 / 3];
#define FROM_A(corner, member) ((int64_t)corner->member - a->member)
    const int in_texture = log_area(FROM_A(b, values[WK_FX_U]), FROM_A(b, values[WK_FX_V]), FROM_A(c, values[WK_FX_U]),
                                    FROM_A(c, values[WK_FX_V]));
    const int on_screen = log_area(FROM_A(b, at.x), FROM_A(b, at.y), FROM_A(c, at.x), FROM_A(c, at.y));
#undef FROM_A
    return in_texture - on_screen - 2 * (WK_FX_UV_BITS - WK_FX_BITS) * WK_LOG_ONE + wk_fx_log2((uint64_t)a->at.z) +
           wk_fx_log2((uint64_t)b->at.z) + wk_fx_log2((uint64_t)c->at.z);
}

static void prepare(polygon *self) {
    const wk_fx_material *material = self->surface->material;
    self->ready = true;
    self->textured = material->shading == WK_FX_TEXTURED;
    self->footprint = footprint_of(self->corners, self->count);
    self->diffuse_size = wk_fx_log_texels(material->diffuse);
    self->emissive_size = wk_fx_log_texels(material->emissive);
    const bool paletted = self->textured && material->diffuse && material->diffuse->palette && !material->team_color;
    self->shades = paletted ? wk_fx_shades_of(self->frame, material->diffuse, material->color) : nullptr;
}

static void choose_levels(polygon *self, int32_t nearness) {
    const wk_fx_material *material = self->surface->material;
    const int footprint = self->footprint - 3 * wk_fx_log2((uint64_t)nearness);
    self->diffuse = material->diffuse ? wk_fx_level_for(material->diffuse, footprint + self->diffuse_size) : nullptr;
    self->emissive =
        material->emissive ? wk_fx_level_for(material->emissive, footprint + self->emissive_size) : nullptr;
    self->levels_nearness = nearness;
}

/// A parabola for each half turn. `phase` is 16.16 turns, and so is the result a fraction.
static int32_t sine(uint32_t phase) {
    const int32_t half = (int32_t)(phase & 0x7fff), height = half * (0x8000 - half) >> 12;
    return phase & 0x8000 ? -height : height;
}

WK_FX_INLINE const uint32_t *shade_row(const wk_fx_shades *shades, int light, int threshold) {
    return shades->colors[(light * (2048 * WK_FX_SHADE_LEVELS / WK_FX_LIGHT_LIMIT) + threshold) >> 11];
}

typedef struct {
    wk_fx_vec color;
    int alpha;
} shaded;

/// Diffuse times colour times light, plus what glows.
WK_FX_INLINE shaded shade(const polygon *self, int32_t u, int32_t v, wk_fx_vec light, int threshold) {
    const wk_fx_material *material = self->surface->material;
    const wk_fx_texture *diffuse = material->diffuse;
    const wk_fx_level *level = self->diffuse;
    shaded out;
    if (level && self->shades) {
        const uint32_t *const rows[] = {shade_row(self->shades, light.x, threshold),
                                        shade_row(self->shades, light.y, threshold),
                                        shade_row(self->shades, light.z, threshold)};
        const wk_fx_spread texel = wk_fx_sample(level, u, v, material->clamp, material->bilinear, rows);
        out = (shaded){wk_fx_rgb(texel), wk_fx_channel(texel, 3)};
    } else {
        wk_fx_spread texel = wk_fx_spread_of(diffuse ? diffuse->average : WK_FX_WHITE);
        out.alpha = 255;
        // An untextured cut-out keeps its outline, or it could not be told from its neighbours or picked.
        if (level && (self->textured || material->mode != WK_FX_OPAQUE)) {
            const wk_fx_spread sampled = wk_fx_sample(level, u, v, material->clamp, material->bilinear, nullptr);
            texel = self->textured ? sampled : texel;
            out.alpha = material->team_color ? 255 : wk_fx_channel(sampled, 3);
        }
        if (material->team_color)
            texel = wk_fx_mix(wk_fx_spread_of(material->team), texel, (unsigned)wk_fx_weight(wk_fx_channel(texel, 3)));
        if (material->color != WK_FX_WHITE)
            light = wk_fx_modulate(light, wk_fx_weights(material->color));
        out.color = wk_fx_modulate(wk_fx_rgb(texel), light);
    }
    if (material->glow) {
        const wk_fx_texture *emissive = material->emissive;
        const wk_fx_spread glow = emissive && self->textured
                                      ? wk_fx_sample(self->emissive, u, v, material->clamp, material->bilinear, nullptr)
                                      : wk_fx_spread_of(emissive ? emissive->average : WK_FX_WHITE);
        out.color = wk_fx_add(out.color, wk_fx_modulate(wk_fx_rgb(glow), wk_fx_weights(material->glow)));
    }
    return out;
}

static void blend(const polygon *self, size_t at, wk_fx_vec color, int weight, int threshold) {
    const wk_fx_material *material = self->surface->material;
    const wk_fx_target *target = &self->frame->target;
    if (weight == 0)
        return;
    const wk_fx_vec behind = wk_fx_unpack(target->color[at]);
    if (material->mode == WK_FX_ADDITIVE)
        color = wk_fx_limit_rgb(wk_fx_add(behind, wk_fx_modulate(color, (wk_fx_vec){weight, weight, weight})), 255);
    else
        color = wk_fx_mix_rgb(behind, color, weight);
    target->color[at] = wk_fx_pack(color, threshold) | (target->color[at] & 1);
    if (material->mode == WK_FX_BLENDED && weight >= 128 && material->id)
        target->ids[at] = material->id;
}

/// `share` is how far the pixel lies from `left` to `right`.
WK_FX_INLINE void paint(const polygon *self, int x, int y, int32_t nearness, const int32_t *left, const int32_t *right,
                        int32_t share) {
#define VALUE(which) wk_fx_lerp(left[which], right[which], share)
    const wk_fx_frame *frame = self->frame;
    const wk_fx_surface *surface = self->surface;
    const wk_fx_material *material = surface->material;
    const size_t at = (size_t)y * (size_t)frame->target.width + (size_t)x;
    uint16_t pixel = 0;
    if (material->mode != WK_FX_SKY) {
        uint32_t u = (uint32_t)VALUE(WK_FX_U) + (uint32_t)material->scroll_u;
        uint32_t v = (uint32_t)VALUE(WK_FX_V) + (uint32_t)material->scroll_v;
        if (material->warp) {
            const uint32_t phase = (uint32_t)frame->scene->warp_phase, still_u = u;
            u += (uint32_t)(sine(v + phase) / 16);
            v += (uint32_t)(sine(still_u + phase) / 16);
        }
        wk_fx_vec light = surface->lightmap
                              ? wk_fx_sample_light(surface->lightmap, VALUE(WK_FX_LIGHT_U), VALUE(WK_FX_LIGHT_V))
                              : (wk_fx_vec){VALUE(WK_FX_RED), VALUE(WK_FX_GREEN), VALUE(WK_FX_BLUE)};
        if (surface->point_lights)
            light = wk_fx_light_pixel(frame, x, y, nearness, light);
        const int threshold = wk_fx_threshold(frame->scene, x, y);
        const shaded out = shade(self, (int32_t)u, (int32_t)v, light, threshold);
        if (material->mode == WK_FX_MASKED && out.alpha < 128)
            return;
        const wk_fx_vec color = surface->overlay ? wk_fx_limit_rgb(out.color, 255)
                                                 : wk_fx_finish(frame, material, out.color, nearness, threshold);
        if (material->mode == WK_FX_BLENDED || material->mode == WK_FX_ADDITIVE) {
            const int weight =
                wk_fx_weight(out.alpha) * wk_fx_weight((int)(material->color >> 24)) * VALUE(WK_FX_ALPHA);
            blend(self, at, color, weight >> 16, threshold);
            return;
        }
        pixel = wk_fx_pack(color, threshold) | 1;
    }
    frame->target.color[at] = pixel;
    frame->target.nearness[at] = nearness;
    frame->target.ids[at] = pixel ? material->id : 0;
#undef VALUE
}

/// Turns a share of the way across the screen into a share of the way across the surface.
WK_FX_INLINE int32_t in_perspective(int32_t share, int32_t nearness_at_end, int32_t nearness_here) {
    return (int32_t)wk_fx_min((int64_t)((uint64_t)share * (uint32_t)nearness_at_end / (uint32_t)nearness_here),
                              WK_FINE_ONE);
}

WK_FX_INLINE void values_on(const edge *side, int32_t nearness, bool perspective, int32_t *values) {
    const int32_t share = perspective ? in_perspective(side->share, side->bottom->at.z, nearness) : side->share;
#pragma GCC unroll 6
    for (int i = 0; i < WK_FX_VALUES; i++)
        values[i] = wk_fx_lerp(side->top->values[i], side->bottom->values[i], share);
}

WK_FX_INLINE void fill_span(polygon *self, int y, const edge *left, const edge *right) {
    const wk_fx_target *target = &self->frame->target;
    const int first = (int)wk_fx_max(wk_fx_pixel(left->x), 0),
              end = (int)wk_fx_min(wk_fx_pixel(right->x), target->width);
    if (first >= end)
        return;
    const wk_fx_material *material = self->surface->material;
    const int32_t *row = target->nearness + (size_t)y * (size_t)target->width;
    // A layer is a 2048th of the depth: more than rounding moves two polygons in one plane apart.
    const int32_t lift = 2048 + material->layer;
    const int32_t left_nearness = wk_fx_lerp(left->top->at.z, left->bottom->at.z, left->share);
    const int32_t right_nearness = wk_fx_lerp(right->top->at.z, right->bottom->at.z, right->share);
    const int32_t from = (int32_t)((int64_t)left_nearness * lift >> 11),
                  to = (int32_t)((int64_t)right_nearness * lift >> 11);
    const int64_t step = (int64_t)((UINT64_C(1) << 48) / (uint64_t)((int64_t)right->x - left->x));
    int64_t along = ((int64_t)first * WK_FX_ONE + WK_FX_ONE / 2 - left->x) * step >> WK_FX_BITS;

    int x = first;
    const bool tested = !self->surface->overlay;
    for (; tested && wk_fx_lerp(from, to, (int32_t)(along >> 12)) <= row[x]; along += step)
        if (++x == end)
            return;
    if (!self->ready)
        prepare(self);
    const bool perspective = material->shading != WK_FX_GOURAUD;
    int32_t left_values[WK_FX_VALUES], right_values[WK_FX_VALUES];
    values_on(left, left_nearness, perspective, left_values);
    values_on(right, right_nearness, perspective, right_values);
    for (; x < end; x++, along += step) {
        const int32_t share = (int32_t)(along >> 12), nearness = wk_fx_lerp(from, to, share);
        if (tested && nearness <= row[x])
            continue;
        if (wk_fx_abs(nearness - self->levels_nearness) >= nearness >> 4)
            choose_levels(self, nearness);
        paint(self, x, y, nearness, left_values, right_values,
              perspective ? in_perspective(share, to, nearness) : share);
    }
}

/// Steps round the polygon to the edge that crosses the row. The lowest corner is below the row, so there is one.
WK_FX_INLINE void follow(edge *side, const polygon *self, int direction, int y) {
    if (side->end_row <= y) {
        do {
            side->top = &self->corners[side->index];
            side->index += direction;
            side->index = side->index < 0 ? self->count - 1 : side->index == self->count ? 0 : side->index;
            side->bottom = &self->corners[side->index];
            side->end_row = wk_fx_pixel(side->bottom->at.y);
        } while (side->end_row <= y);
        side->inverse = (int64_t)((UINT64_C(1) << 54) / (uint64_t)((int64_t)side->bottom->at.y - side->top->at.y));
    }
    side->share = (int32_t)(((int64_t)y * WK_FX_ONE + WK_FX_ONE / 2 - side->top->at.y) * side->inverse >> 30);
    side->x = wk_fx_lerp(side->top->at.x, side->bottom->at.x, side->share);
}

void wk_fx_fill(wk_fx_frame *frame, const wk_fx_surface *surface, const wk_fx_corner *corners, int count) {
    int top = 0;
    wk_fx lowest = corners[0].at.y;
    for (int i = 1; i < count; i++) {
        top = corners[i].at.y < corners[top].at.y ? i : top;
        lowest = corners[i].at.y > lowest ? corners[i].at.y : lowest;
    }
    const int first = (int)wk_fx_max(wk_fx_pixel(corners[top].at.y), 0);
    const int end = (int)wk_fx_min(wk_fx_pixel(lowest), frame->target.height);
    polygon self = {frame, surface, corners, count};
    edge one = {.index = top, .end_row = first}, other = one;
    for (int y = first; y < end; y++) {
        follow(&one, &self, 1, y);
        follow(&other, &self, -1, y);
        const bool in_order = one.x <= other.x;
        fill_span(&self, y, in_order ? &one : &other, in_order ? &other : &one);
    }
}
