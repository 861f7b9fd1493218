#include "scene/effects.h"

#include "base/text.h"
#include "scene/paint.h"

enum { MAX_BURST = 1024 };
static constexpr float MAX_LIFE = 60;
static constexpr float MAX_SIZE = 1e5f;

wk_effects wk_effects_create(void) {
    return (wk_effects){.strokes = wk_strokes_create()};
}

void wk_effects_free(wk_effects *effects) {
    wk_strokes_free(&effects->strokes);
    WK_RELEASE(effects->alive);
    WK_RELEASE(effects->by_slot);
}

void wk_effects_add(wk_effects *effects, wk_effect effect, const char *image) {
    if (effects->alive.count >= WK_MAX_EFFECTS)
        return;
    wk_set_text(effect.image, sizeof effect.image, image ? image : "");
    effect.seed = ++effects->added;
    WK_PUSH(effects->alive, effect);
}

static void draw_burst(wk_draft *draft, wk_effects *effects, const wk_effect *effect, float age) {
    wk_particles style = effect->particles;
    style.image = effect->image;
    wk_spray spray;
    if (wk_spray_start(draft, &effects->strokes, &style, &spray))
        for (int i = 0; i < WK_MIN(style.count, MAX_BURST); i++)
            wk_draw_particle(draft, &effects->strokes, &spray, effect->seed * MAX_BURST + (uint64_t)i, age);
}

// Returns false once it is over. Time can run backwards, when a demo is rewound.
static bool draw_effect(wk_draft *draft, wk_effects *effects, wk_effect *effect) {
    const float life = effect->kind == WK_EFFECT_PARTICLES ? effect->particles.life
                       : effect->kind == WK_EFFECT_BEAM    ? effect->beam.life
                                                           : effect->flash.life;
    const float age = effect->started ? (float)(draft->shot->time - effect->start) : 0;
    if (effect->started && !(age > -0.1f && age < life && age < MAX_LIFE))
        return false;
    if (!effect->started)
        effect->start = draft->shot->time;
    effect->started = true;
    const float spent = age > 0 ? age / life : 0;
    if (effect->kind == WK_EFFECT_PARTICLES) {
        draw_burst(draft, effects, effect, WK_MAX(age, 0));
    } else if (effect->kind == WK_EFFECT_BEAM) {
        wk_beam beam = effect->beam;
        beam.image = effect->image;
        wk_draw_beam(draft, &effects->strokes, &beam, effect->seed, spent);
    } else {
        wk_draw_flash(draft, &effect->flash, spent);
    }
    return life > 0;
}

void wk_draw_effects(wk_draft *draft, wk_effects *effects) {
    effects->strokes.particles = 0;
    effects->listed = false;
    for (size_t i = effects->alive.count; i-- > 0;)
        if (!draw_effect(draft, effects, &effects->alive.items[i]))
            WK_SWAP_REMOVE(effects->alive, i);
}

static wk_color color_of(const wk_entity *entity) {
    wk_color color = wk_tint_of(entity);
    color.a = wk_amount_of(entity);
    return color;
}

// Particle N sets out at N / rate on the server's clock, so every client shows the same ones.
static void draw_emitter(wk_draft *draft, wk_effects *effects, wk_subject subject) {
    const wk_entity *entity = subject.entity;
    wk_particles style = {.origin = entity->origin,
                          .direction = wk_axes_of(entity->angles).forward,
                          .spread = wk_look_within(subject, WK_LOOK_SPREAD, 0, 180),
                          .speed = wk_look_within(subject, WK_LOOK_SPEED, 0, MAX_SIZE),
                          .gravity = (float)wk_look_number(subject, WK_LOOK_GRAVITY, 0),
                          .life = wk_look_within(subject, WK_LOOK_LIFE, 0.01f, MAX_LIFE),
                          .size = wk_look_within(subject, WK_LOOK_SIZE, 0.1f, MAX_SIZE),
                          .end_size = wk_look_within(subject, WK_LOOK_ENDSIZE, 0, MAX_SIZE),
                          .color = color_of(entity),
                          .end_color = wk_look_value(subject, WK_LOOK_ENDCOLOR).color,
                          .additive = wk_look_number(subject, WK_LOOK_ADDITIVE, 0) != 0,
                          .image = wk_look_text(subject, WK_LOOK_SPRITE)};
    style.end_color.a = wk_is_black(style.end_color) ? 0 : style.color.a;
    const double rate = wk_look_within(subject, WK_LOOK_RATE, 0, MAX_BURST / style.life),
                 clock = draft->shot->time * rate;
    wk_spray spray;
    if (rate <= 0 || !wk_spray_start(draft, &effects->strokes, &style, &spray))
        return;
    for (int i = 0; i <= (int)(rate * style.life); i++) {
        const uint64_t seed = (uint64_t)entity->id.bits << 32 | (uint64_t)wk_cycle(clock - i, 1 << 30);
        wk_draw_particle(draft, &effects->strokes, &spray, seed, (float)((clock - floor(clock) + i) / rate));
    }
}

static void list_entities(wk_effects *effects, const wk_shot *shot) {
    effects->by_slot.count = 0;
    for (size_t i = 0; i < shot->entity_count; i++) {
        const size_t slot = wk_slot_of(shot->entities[i]->id);
        while (effects->by_slot.count <= slot)
            WK_PUSH(effects->by_slot, nullptr);
        effects->by_slot.items[slot] = shot->entities[i];
    }
    effects->listed = true;
}

static wk_vec3 end_of(const wk_draft *draft, wk_effects *effects, wk_subject beam) {
    const wk_id id = wk_look_value(beam, WK_LOOK_END_ENTITY).id;
    if (id.bits && !effects->listed)
        list_entities(effects, draft->shot);
    const wk_entity *end =
        id.bits && wk_slot_of(id) < effects->by_slot.count ? effects->by_slot.items[wk_slot_of(id)] : nullptr;
    return end && end->id.bits == id.bits ? wk_center(end) : wk_look_vector(beam, WK_LOOK_END);
}

static void draw_beam_entity(wk_draft *draft, wk_effects *effects, wk_subject subject) {
    const wk_beam beam = {.start = subject.entity->origin,
                          .end = end_of(draft, effects, subject),
                          .width = wk_look_within(subject, WK_LOOK_WIDTH, 0.1f, MAX_SIZE),
                          .color = color_of(subject.entity),
                          .noise = wk_look_within(subject, WK_LOOK_NOISE, 0, MAX_SIZE),
                          .image = wk_look_text(subject, WK_LOOK_SPRITE)};
    wk_draw_beam(draft, &effects->strokes, &beam, subject.entity->id.bits, 0);
}

void wk_draw_effect_entity(wk_draft *draft, wk_effects *effects, wk_subject subject) {
    const wk_entity *entity = subject.entity;
    if (!wk_look_is_on(subject) || entity->invisible || entity->renderamt <= 0)
        return;
    if (subject.look->role == WK_ROLE_PARTICLES)
        draw_emitter(draft, effects, subject);
    else if (subject.look->role == WK_ROLE_BEAM)
        draw_beam_entity(draft, effects, subject);
    else
        wk_draw_flash(
            draft,
            &(wk_flash){entity->origin, wk_look_within(subject, WK_LOOK_RADIUS, 0, MAX_SIZE), wk_tint_of(entity)},
            1 - wk_amount_of(entity) / 255.0f);
}
