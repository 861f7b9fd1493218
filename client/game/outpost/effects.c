// How Outpost's fighting looks and sounds: tracers, explosions, smoke, and the rifle in the player's hands.
#include "hud/outpost/outpost.h"
#include "hud/stock.h"

static constexpr float EARSHOT = 3400.0f;
static constexpr float SMOKE_SECONDS = 0.3f;
static constexpr float RIFLE_SCALE = 0.42f;

static const struct {
    const char *sound;
    float volume;
    wk_color color;
    float width, streak, seconds; // Of the beam.
    float flash;                  // The radius of the muzzle's light.
    int sparks;
} weapons[] = {
    [WK_WEAPON_BULLET] = {"sounds/bullet.wav", 0.45f, {255, 214, 130, 255}, 3, 110, 0.14f, 90, 4},
    [WK_WEAPON_LASER] = {"sounds/laser.wav", 0.55f, {120, 230, 255, 255}, 9, 0, 0.22f, 130, 7},
    [WK_WEAPON_SHELL] = {"sounds/shell.wav", 0.9f, {255, 170, 90, 255}, 9, 90, 0.16f, 220, 0},
    [WK_WEAPON_TOOL] = {"sounds/tool.wav", 0.12f, {150, 235, 255, 255}, 0, 0, 0, 0, 5},
};

typedef struct {
    unsigned shots; // Varies the pitch.
    float until_smoke;
    float recoil, stride;
    wk_vec3 feet;
} effects;

static wk_vec3 from_eyes(const wk_client *client, wk_vec3 offset) {
    const wk_axes axes = wk_axes_of(wk_camera_angles(client));
    return wk_add(wk_camera_origin(client), wk_rotate(&axes, offset));
}

static bool holds_rifle(const wk_client *client) {
    const wk_entity *player = wk_local_player(client);
    return player && player->health > 0 && !wk_cursor_shown(client) &&
           wk_distance(wk_camera_origin(client), player->origin) < 100;
}

static void show_glow(wk_client *client, wk_vec3 origin, float size, wk_color color, float life) {
    wk_client_particles(client, &(wk_particles){origin, .count = 1, .life = life, .size = size, .end_size = size * 1.5f,
                                                .color = color, .additive = true, .image = "sprites/glow.png"});
}

static void show_sparks(wk_client *client, wk_vec3 origin, int count, float speed, wk_color color) {
    wk_client_particles(client, &(wk_particles){origin, .spread = 80, .count = count, .speed = speed, .gravity = 500,
                                                .life = speed / 350, .size = 3 + speed / 90, .end_size = 1,
                                                .color = color, .additive = true});
}

static void show_shot(wk_client *client, void *state, const wk_entity *shooter, const void *data) {
    effects *self = state;
    wk_outpost_shot fired = *(const wk_outpost_shot *)data;
    const size_t kind = (size_t)fired.weapon % WK_COUNT(weapons);
    const bool own = shooter && shooter == wk_local_player(client) && holds_rifle(client);
    if (own) {
        fired.from = from_eyes(client, wk_vec(23, -6.4f, -5));
        self->recoil = 1;
        // Seen from behind, a streak is only a dot.
        wk_client_beam(client, &(wk_beam){fired.from, fired.to, 1, wk_faded(weapons[kind].color, 0.7f), 0.12f});
    }
    wk_color color = weapons[kind].color;
    if (shooter && shooter->team && weapons[kind].width > 0 && weapons[kind].streak <= 0)
        color = wk_team_color(shooter->team);
    if (weapons[kind].width > 0) {
        wk_client_beam(client, &(wk_beam){fired.from, fired.to, weapons[kind].width * (own ? 0.4f : 1), color,
                                          weapons[kind].seconds, .length = weapons[kind].streak});
        wk_client_flash(client, &(wk_flash){fired.from, weapons[kind].flash, color, 0.1f});
        show_glow(client, fired.from, own ? 9 : weapons[kind].flash / 5, color, 0.12f);
    }
    show_sparks(client, fired.to, weapons[kind].sparks, 150, color);
    const float pitch = 0.92f + 0.04f * (float)(self->shots++ * 3 % 5);
    wk_client_sound(client,
                    (wk_sound){weapons[kind].sound, fired.from, weapons[kind].volume, own ? 0 : EARSHOT, pitch});
}

static void show_smoke(wk_client *client, wk_vec3 origin, float size, int count) {
    wk_client_particles(client, &(wk_particles){origin, .spread = 50, .count = count, .speed = size * 0.9f,
                                                .gravity = -25, .drag = 1, .life = 2.6f, .size = size * 0.6f,
                                                .end_size = size * 1.6f, .color = {48, 44, 42, 120},
                                                .end_color = {110, 108, 106, 90}, .image = "sprites/smoke.png"});
}

static void show_fire(wk_client *client, wk_vec3 origin, float size, int count) {
    wk_client_particles(client,
                        &(wk_particles){origin, .spread = 100, .count = count, .speed = size * 2.4f, .gravity = -60,
                                        .drag = 4, .life = 0.75f, .size = size * 0.7f, .end_size = size * 1.4f,
                                        .color = {255, 236, 190, 255}, .end_color = {200, 60, 20, 255},
                                        .additive = true, .image = "sprites/fire.png"});
}

static void show_blast(wk_client *client, void *, const wk_entity *, const void *data) {
    const wk_outpost_blast *burst = data;
    const bool large = burst->size > 90;
    const wk_color heat = {255, 170, 80, 255};
    show_smoke(client, burst->origin, burst->size, large ? 10 : 4);
    show_fire(client, burst->origin, burst->size, large ? 16 : 7);
    show_glow(client, burst->origin, burst->size * 2.5f, heat, 0.25f);
    show_sparks(client, burst->origin, large ? 48 : 14, 220 + burst->size * 1.5f, heat);
    wk_client_flash(client, &(wk_flash){burst->origin, 80 + burst->size * 2.5f, {190, 84, 28, 255}, 0.4f});
    wk_client_sound(client, (wk_sound){large ? "sounds/blast_large.wav" : "sounds/blast_small.wav", burst->origin, 1,
                                       EARSHOT * (large ? 2 : 1)});
}

static void burn_damaged_buildings(wk_client *client) {
    WK_FOR (building, wk_client_find_by_class(client, "outpost_building")) {
        const float health = wk_health_share(building);
        if (health > 0.6f || wk_is_unfinished(building))
            continue;
        const wk_vec3 roof = wk_add(building->origin, wk_vec(0, 0, building->maxs.z * 0.75f));
        show_smoke(client, roof, wk_piece_radius(building) * 0.45f, 1);
        if (health < 0.3f)
            show_fire(client, roof, wk_piece_radius(building) * 0.3f, 2);
    }
}

static void update(wk_client *client, void *state, float dt) {
    effects *self = state;
    self->recoil *= expf(-14 * dt);
    self->until_smoke -= dt;
    if (self->until_smoke <= 0) {
        self->until_smoke = SMOKE_SECONDS;
        burn_damaged_buildings(client);
    }
    const wk_entity *player = wk_local_player(client);
    if (!player)
        return;
    if (wk_on_ground(client))
        self->stride = fmodf(self->stride + wk_distance(player->origin, self->feet) / 35, 2 * WK_PI);
    self->feet = player->origin;
}

static void draw(wk_client *client, void *state) {
    const effects *self = state;
    if (!holds_rifle(client) || wk_client_number(client, "cl_hud") <= 0)
        return;
    const wk_vec3 grip = {12.5f - 1.4f * self->recoil, -6.4f + 0.25f * sinf(self->stride),
                          -6.2f + 0.15f * cosf(2 * self->stride)};
    wk_angles aim = wk_camera_angles(client);
    aim.pitch -= 4 * self->recoil;
    wk_draw_prop(client, (wk_prop){"models/outpost/rifle.lua", from_eyes(client, grip), aim, RIFLE_SCALE,
                                   .teamcolor = wk_team_color(wk_local_player(client)->team)});
}

const wk_client_hooks wk_outpost_effects_hooks = {
    .name = "outpost_effects",
    .requires = "outpost_game",
    .size = sizeof(effects),
    .handlers = WK_HANDLERS({&wk_outpost_shot_message, show_shot}, {&wk_outpost_blast_message, show_blast}),
    .update = update,
    .draw = draw,
};
