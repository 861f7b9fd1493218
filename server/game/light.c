// Clients bake lights from the map's own keys, in every game's spelling, so those are plain text here.
// An entity is needed only to switch a light.
#include "game/classes.h"

enum { STARTS_OFF = 1 };

typedef struct {
    bool on;
    int style;
    const char *pattern, *_light, *light, *_color, *color, *wait, *_fade, *_falloff, *_deviance, *_anglescale;
    const char *mangle, *angle, *_softangle, *_surface, *_sun, *pitch;
} lamp;

typedef struct {
    const char *_cone, *_cone2, *_sky;
} spot;

typedef struct {
    const char *_diffuse_light;
} sun;

static void light_spawn(wk_entity *self) {
    lamp *l = self->data;
    l->on = !(*self->targetname && self->spawnflags & STARTS_OFF);
    self->scope = *self->targetname ? WK_SCOPE_GLOBAL : WK_SCOPE_SERVER;
}

static void light_use(wk_entity *self, const wk_use *use) {
    lamp *l = self->data;
    l->on = wk_switched(use, l->on);
}

#define KEY(member, text) WK_FIELD(lamp, member, WK_KEY, .help = text)

const wk_class wk_light_class = {
    .name = "light",
    .help = "A baked light. With a name, firing it turns it on or off",
    .size = sizeof(lamp),
    .scope = WK_SCOPE_SERVER,
    WK_MARKER_BOX,
    .color = {255, 255, 140},
    .spawn = light_spawn,
    .use = light_use,
    .fields = WK_FIELDS(
        WK_SPAWNFLAGS({STARTS_OFF, "Starts off"}), WK_INHERIT(angles, WK_KEY),
        WK_INHERIT(target, WK_KEY, .help = "Makes it a spotlight aimed at that entity"),
        WK_INHERIT(
            delay, WK_KEY,
            .help =
                "Quake's falloff: 0 linear, 1 inverse, 2 inverse square, 3 none, 4 least light, 5 soft inverse square"),
        WK_FIELD(lamp, on, WK_NET, .help = "Shining"),
        KEY(_light, "Half-Life's colour and brightness: red green blue brightness"),
        KEY(light, "Quake's brightness; 300 if unset"), KEY(_color, "Quake's colour, from 0 to 255 or 0 to 1"),
        KEY(color, "Another name for _color"),
        WK_FIELD(
            lamp, style, WK_KEY | WK_NET,
            .help =
                "0 steady, 1 and 6 flicker, 2, 5 and 11 pulse, 3, 7 and 8 candles, 4 and 9 strobes, 10 fluorescent"),
        KEY(pattern, "A style of its own: ten letters a second, a for dark, m for normal and z for double"),
        KEY(wait, "Quake's fade: over 1 it reaches less far"), KEY(_fade, "Half-Life's fade"),
        KEY(_falloff, "Half-Life's falloff"), KEY(_deviance, "The radius of the source, which softens its shadows"),
        KEY(_anglescale, "How much slanting surfaces darken, from 0 to 1"),
        KEY(mangle, "Makes it a spotlight: yaw, pitch (-90 is down), 0"), KEY(angle, "Quake's cone, in degrees"),
        KEY(_softangle, "Quake's inner cone"), KEY(pitch, "Half-Life's pitch: -90 is down"),
        KEY(_surface, "Copies the light onto every face with this texture"), KEY(_sun, "1 makes it a sun")),
};

const wk_class wk_light_spot_class = {
    .name = "light_spot",
    .extends = "light",
    .help = "A baked spotlight",
    .size = sizeof(spot),
    .fields = WK_FIELDS(WK_FIELD(spot, _cone, WK_KEY, .help = "Degrees from its axis that are fully lit"),
                        WK_FIELD(spot, _cone2, WK_KEY, .help = "Degrees from its axis where it ends"),
                        WK_FIELD(spot, _sky, WK_KEY, .help = "1 makes it a sun")),
};

const wk_class wk_light_environment_class = {
    .name = "light_environment",
    .extends = "light",
    .help = "The sun. It shines through sky brushes and on open ground",
    .size = sizeof(sun),
    .fields = WK_FIELDS(
        WK_FIELD(sun, _diffuse_light, WK_KEY, .help = "The light of the rest of the sky: red green blue brightness")),
};

// Quake's lights with a model or a sound of their own are plain lights here.
#define QUAKE_LIGHT(classname) \
    const wk_class wk_##classname##_class = {.name = #classname, .extends = "light", .flags = WK_CLASS_INTERNAL}
QUAKE_LIGHT(light_fluoro);
QUAKE_LIGHT(light_fluorospark);
QUAKE_LIGHT(light_globe);
QUAKE_LIGHT(light_torch_small_walltorch);
QUAKE_LIGHT(light_flame_large_yellow);
QUAKE_LIGHT(light_flame_small_yellow);
QUAKE_LIGHT(light_flame_small_white);
