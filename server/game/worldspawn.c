// Keys that shape the level or its light are read from the map itself, on both sides. They are declared for the editor.
#include "game/common.h"

typedef struct {
    const char *message, *skyname, *wad, *_stature, *_deathmatch, *worldtype, *sky;
    bool _bake;
    const char *light, *_minlight, *_minlight_color, *_sunlight, *_sunlight_color, *_sun_mangle, *_sunlight_penumbra;
    const char *_sunlight2, *_sunlight2_color, *_wateralpha;
    float _view_distance;
    int mapversion;
} worldspawn;

#define KEY(member, text) WK_FIELD(worldspawn, member, WK_KEY, .help = text)

const wk_class wk_worldspawn_class = {
    .name = "worldspawn",
    .help = "The world: its brushes and the settings of the whole map",
    .size = sizeof(worldspawn),
    .flags = WK_CLASS_BRUSH,
    .scope = WK_SCOPE_GLOBAL,
    .messages = WK_MESSAGES(&wk_text_declaration, &wk_sound_declaration, &wk_chat_declaration, &wk_say_declaration),
    .fields = WK_FIELDS(
        WK_FIELD(worldspawn, message, WK_KEY | WK_NET, .help = "The map's title"),
        WK_FIELD(worldspawn, skyname, WK_KEY | WK_NET, .kind = WK_KIND_SKY, .help = "The sky behind every env_skybox"),
        WK_FIELD(worldspawn, sky, WK_KEY, .kind = WK_KIND_SKY, .help = "Quake's name for skyname"),
        KEY(wad, "Texture WADs, with ; between them"),
        KEY(_stature, "Whose player size and rules apply: halflife or quake. Unset, it is told from the map"),
        KEY(worldtype, "Marks a map as Quake's"),
        KEY(_deathmatch, "In a Quake map, 1 spawns its deathmatch entities and 0 its single-player ones"),
        WK_FIELD(worldspawn, _bake, WK_KEY, .init = "1",
                 .help = "Bake the lights; otherwise a fixed sun lights everything"),
        KEY(_minlight, "The least light anywhere"), KEY(light, "Quake's name for _minlight"),
        KEY(_minlight_color, "The colour of the least light"), KEY(_sunlight, "The sun's brightness"),
        KEY(_sunlight_color, "The sun's colour"),
        KEY(_sun_mangle, "The way that sunlight travels: yaw, pitch (-90 is down), 0"),
        KEY(_sunlight_penumbra, "Degrees by which the sun's shadows are softened"),
        KEY(_sunlight2, "The brightness of the whole sky"), KEY(_sunlight2_color, "The colour of the sky's light"),
        KEY(_wateralpha, "The opacity of water, from 0 to 1"),
        KEY(_view_distance, "How far from a player entities are sent; if unset, sv_view_distance"),
        KEY(mapversion, "Written by the editor")),
};
