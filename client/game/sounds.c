// The sounds that the server asks for, the loops of ambient_generic, and the player's footsteps.
#include "hud/stock.h"

static constexpr float STRIDE = 110.0f;

static const wk_message sound_message = {
    .name = "sound",
    .size = sizeof(wk_sound),
    .fields = WK_FIELDS(WK_FIELD(wk_sound, sound, 0), WK_FIELD(wk_sound, origin, 0), WK_FIELD(wk_sound, volume, 0),
                        WK_FIELD(wk_sound, radius, 0), WK_FIELD(wk_sound, pitch, 0)),
};

typedef struct {
    wk_vec3 feet;
    float walked;
    bool left_foot;
} walker;

static void receive(wk_client *client, void *, const wk_entity *, const void *data) {
    wk_client_sound(client, *(const wk_sound *)data);
}

static void tread(wk_client *client, walker *self, wk_vec3 feet) {
    const float across = hypotf(feet.x - self->feet.x, feet.y - self->feet.y);
    if (wk_on_ground(client) && across < STRIDE)
        self->walked += across;
    self->feet = feet;
    if (self->walked < STRIDE)
        return;
    self->walked = 0;
    self->left_foot = !self->left_foot;
    wk_client_sound(client, (wk_sound){"sounds/step.wav", .volume = 0.25f, .pitch = self->left_foot ? 0.92f : 1});
}

static void update(wk_client *client, void *state, float) {
    WK_FOR (ambient, wk_client_find_by_class(client, "ambient_generic")) {
        const wk_sound loop = {wk_get_string(ambient, "message"), ambient->origin,
                               (float)wk_get_number(ambient, "volume"), (float)wk_get_number(ambient, "radius"),
                               (float)wk_get_number(ambient, "pitch") / 100};
        if (wk_get_number(ambient, "playing") > 0 && loop.volume > 0)
            wk_client_loop(client, ambient->id, loop);
    }
    if (wk_local_player(client))
        tread(client, state, wk_local_player(client)->origin);
}

const wk_client_hooks wk_sounds_hooks = {
    .name = "sounds", .size = sizeof(walker), .handlers = WK_HANDLERS({&sound_message, receive}), .update = update};
