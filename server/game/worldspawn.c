#include "game/classes.h"

typedef struct {
    const char *message, *skyname, *wad, *_stature;
    bool _bake;
    int mapversion;
} worldspawn;

const wk_class wk_worldspawn_class = {
    .name = "worldspawn",
    .help = "The world: its brushes and the settings of the whole map",
    .size = sizeof(worldspawn),
    .flags = WK_CLASS_BRUSH,
    .scope = WK_SCOPE_GLOBAL,
    .fields = WK_FIELDS(
        WK_FIELD(worldspawn, message, WK_KEY | WK_NET, .help = "The map's title"),
        WK_FIELD(worldspawn, skyname, WK_KEY | WK_NET, .kind = WK_KIND_SKY, .help = "The sky behind every env_skybox"),
        WK_FIELD(worldspawn, wad, WK_KEY, .help = "Texture WADs, with ; between them"),
        WK_FIELD(worldspawn, _bake, WK_KEY, .init = "1",
                 .help = "Bake the lights; otherwise a fixed sun lights everything"),
        WK_FIELD(worldspawn, _stature, WK_KEY,
                 .help = "The size of players: halflife or quake. Unset, it is told from the map"),
        WK_FIELD(worldspawn, mapversion, WK_KEY, .help = "Written by the editor")),
};
