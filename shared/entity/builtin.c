// The fields that every entity has.
#include "entity/classes.h"

#define BUILTIN(member, ...) WK_FIELD(wk_entity, member, __VA_ARGS__)
#define SHARED (WK_NET | WK_COMMON_KEY)

const wk_field wk_builtin_fields[] = {
    BUILTIN(origin, SHARED, .precision = 0.125f, .help = "Position"),
    BUILTIN(angles, SHARED, .precision = 360.0f / 1024, .help = "Pitch, yaw and roll in degrees"),
    BUILTIN(velocity, 0, .help = "Units a second"),
    BUILTIN(mins, WK_NET, .help = "The lowest corner of its box"),
    BUILTIN(maxs, WK_NET, .help = "The highest corner of its box"),
    BUILTIN(solid, WK_NET, .help = "How it collides"),
    BUILTIN(scope, 0, .help = "Which clients are sent it"),

    BUILTIN(targetname, SHARED | WK_KEY, .kind = WK_KIND_NAME, .help = "The name by which others fire it"),
    BUILTIN(target, WK_COMMON_KEY, .kind = WK_KIND_TARGET, .help = "What it fires"),
    BUILTIN(killtarget, WK_COMMON_KEY, .kind = WK_KIND_TARGET, .help = "What it removes when it fires"),
    BUILTIN(delay, WK_COMMON_KEY, .help = "Seconds before its target is fired"),
    BUILTIN(spawnflags, WK_COMMON_KEY, .help = "Options"),
    BUILTIN(team, SHARED, .help = "Its team; 0 is none"),
    BUILTIN(owner, WK_NET, .help = "Whose it is"),
    BUILTIN(health, SHARED, .help = "Damage that it can take"),

    BUILTIN(model, SHARED, .kind = WK_KIND_MODEL, .help = "A model or an image"),
    BUILTIN(scale, SHARED, .help = "Multiplies the model's size; 0 is automatic"),
    BUILTIN(teamcolor, SHARED, .help = "Shows where the model's texture is see-through"),
    BUILTIN(invisible, WK_NET, .help = "Not drawn"),
    BUILTIN(rendermode, SHARED, .help = "How it is blended",
            .choices = WK_CHOICES({WK_RENDER_NORMAL, "Normal"}, {WK_RENDER_COLOR, "Color"},
                                  {WK_RENDER_TEXTURE, "Texture (glass)"}, {WK_RENDER_GLOW, "Glow"},
                                  {WK_RENDER_SOLID, "Solid (cut out)"}, {WK_RENDER_ADDITIVE, "Additive"})),
    BUILTIN(renderamt, SHARED, .init = "255", .max = 255, .help = "Opacity"),
    BUILTIN(rendercolor, SHARED, .init = "0 0 0", .help = "Tint; 0 0 0 is none"),
    BUILTIN(sequence, SHARED, .help = "The animation that plays, by name or number"),
    BUILTIN(animtime, WK_NET, .help = "When the animation started"),
    BUILTIN(framerate, SHARED, .help = "The animation's pace; 0 is the file's own"),
    BUILTIN(frame, SHARED, .help = "The sprite frame; on brushes, 1 shows the alternate textures"),
    BUILTIN(skin, SHARED, .help = "The model's skin"),
    BUILTIN(body, SHARED, .help = "The model's choice of body parts"),

    BUILTIN(map_index, WK_NET, .init = "-1", .help = "Its place among the map's entities"),
    BUILTIN(map_line, WK_NET, .help = "Its line in the map"),
    BUILTIN(fired_by, WK_NET, .help = "What last fired it"),
    {},
};

const size_t wk_builtin_count = WK_COUNT(wk_builtin_fields) - 1;
