// The ground itself is part of the level, which both sides build from these keys.
#include "game/classes.h"

typedef struct {
    const char *heightmap, *texture, *texture_low, *texture_high, *texture_steep;
    float cellsize, height, texturesize, lowheight, highheight, steepangle;
} terrain;

const wk_class wk_env_terrain_class = {
    .name = "env_terrain",
    .help = "Ground made from a heightmap. The origin is its south-west corner, at the height of black",
    .size = sizeof(terrain),
    .scope = WK_SCOPE_GLOBAL,
    WK_MARKER_BOX,
    .color = {110, 160, 70},
    .fields = WK_FIELDS(
        WK_FIELD(terrain, heightmap, WK_KEY | WK_NET, .kind = WK_KIND_IMAGE,
                 .help = "An 8- or 16-bit grey image: a pixel a vertex, north at the top"),
        WK_FIELD(terrain, cellsize, WK_KEY | WK_NET, .init = "32", .help = "Units between vertices"),
        WK_FIELD(terrain, height, WK_KEY | WK_NET, .init = "512", .help = "The height of white"),
        WK_FIELD(terrain, texture, WK_KEY | WK_NET, .kind = WK_KIND_IMAGE, .help = "The ground's image"),
        WK_FIELD(terrain, texturesize, WK_KEY | WK_NET, .init = "256",
                 .help = "Units that one repeat of the texture covers"),
        WK_FIELD(terrain, texture_low, WK_KEY | WK_NET, .kind = WK_KIND_IMAGE, .help = "Blended in below lowheight"),
        WK_FIELD(terrain, lowheight, WK_KEY | WK_NET, .help = "A height in the world"),
        WK_FIELD(terrain, texture_high, WK_KEY | WK_NET, .kind = WK_KIND_IMAGE, .help = "Blended in above highheight"),
        WK_FIELD(terrain, highheight, WK_KEY | WK_NET, .help = "A height in the world"),
        WK_FIELD(terrain, texture_steep, WK_KEY | WK_NET, .kind = WK_KIND_IMAGE,
                 .help = "Blended in on slopes over steepangle"),
        WK_FIELD(terrain, steepangle, WK_KEY | WK_NET, .init = "35", .max = 90, .help = "Degrees")),
};
