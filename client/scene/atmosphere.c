#include "scene/atmosphere.h"

#include "entity/obstacle.h"
#include "scene/paint.h"

static constexpr float FURTHEST = 1e7f;
enum { LIQUID_TINT = 56 };

// Two fogs that show at once are averaged, so that one can fade into another.
void wk_add_fog(const wk_draft *draft, wk_atmosphere *atmosphere, wk_subject subject) {
    const float presence = wk_look_presence(subject, draft->shot->time);
    if (presence <= 0)
        return;
    wk_fog *fog = &atmosphere->fog;
    atmosphere->fog_weight += presence;
    const float share = presence / atmosphere->fog_weight;
    wk_color color = subject.entity->rendercolor;
    color.a = wk_amount_of(subject.entity);
    fog->color = wk_mix_colors(fog->color, color, share);
    fog->start = wk_lerp(fog->start, wk_look_within(subject, WK_LOOK_START, 0, FURTHEST), share);
    fog->end = wk_lerp(fog->end, wk_look_within(subject, WK_LOOK_END_DISTANCE, 1, FURTHEST), share);
    fog->covers_sky |= wk_look_number(subject, WK_LOOK_SKY, 0) != 0;
}

static wk_color laid_over(wk_color under, wk_color over) {
    const float alpha = wk_lerp(under.a, 255, over.a / 255.0f);
    wk_color mixed = wk_mix_colors(under, over, alpha > 0 ? over.a / alpha : 0);
    mixed.a = (uint8_t)(alpha + 0.5f);
    return mixed;
}

static double fade_strength(wk_subject subject, double time) {
    const double started = wk_look_number(subject, WK_LOOK_STARTED, 0), since = time - started;
    const double duration = wk_look_within(subject, WK_LOOK_DURATION, 1e-3f, FURTHEST);
    const double hold = wk_look_within(subject, WK_LOOK_HOLDTIME, 0, FURTHEST);
    if (started == 0 || since >= hold + duration)
        return 0;
    const double strength =
        wk_look_number(subject, WK_LOOK_FADEIN, 0) != 0 ? 1 - (since - hold) / duration : since / duration;
    return WK_CLAMP(strength, 0, 1);
}

void wk_add_fade(const wk_draft *draft, wk_atmosphere *atmosphere, wk_subject subject) {
    const wk_entity *entity = subject.entity;
    if (entity->owner.bits && entity->owner.bits != draft->shot->viewer.bits)
        return;
    wk_color color = entity->rendercolor;
    color.a = (uint8_t)(wk_amount_of(entity) * fade_strength(subject, draft->shot->time));
    atmosphere->fade = laid_over(atmosphere->fade, color);
}

void wk_add_water(const wk_draft *draft, wk_atmosphere *atmosphere, const wk_entity *water) {
    if (!draft->level)
        return;
    const wk_obstacle obstacle = wk_entity_obstacle(water, draft->level);
    atmosphere->liquid |=
        wk_fill_in(&(wk_space){.obstacles = &obstacle, .obstacle_count = 1}, draft->view.eye, (wk_box){});
}

static wk_fog murk_of(uint32_t liquid, wk_vec3 daylight) {
    if (liquid & WK_FILL_LAVA)
        return (wk_fog){.color = {230, 70, 0, 255}, .end = 160, .covers_sky = true};
    if (liquid & WK_FILL_SLIME)
        return (wk_fog){.color = {30, 80, 10, 255}, .end = 500, .covers_sky = true};
    return (wk_fog){.color = wk_shade((wk_color){24, 70, 104, 220}, daylight), .end = 1400, .covers_sky = true};
}

void wk_draw_atmosphere(wk_draft *draft, const wk_atmosphere *atmosphere) {
    wk_scene *scene = &draft->scene;
    scene->fog = atmosphere->fog;
    scene->fog.color = wk_shade(scene->fog.color, draft->daylight);
    scene->fog.color.a = (uint8_t)(scene->fog.color.a * WK_MIN(atmosphere->fog_weight, 1));
    scene->fog.end = WK_MAX(scene->fog.end, scene->fog.start + 1);
    scene->fade = atmosphere->fade;
    const uint32_t liquid = atmosphere->liquid | (draft->level ? wk_fill_at(draft->level, draft->view.eye) : 0);
    if (liquid & WK_FILL_LIQUID) {
        scene->fog = murk_of(liquid, draft->daylight);
        const wk_color murk = scene->fog.color;
        scene->fade = laid_over((wk_color){murk.r, murk.g, murk.b, LIQUID_TINT}, atmosphere->fade);
    }
}
