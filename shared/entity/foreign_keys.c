#include "entity/foreign_keys.h"

#include "base/text.h"

#define KEYS(...)            \
    (const char *const[]) {  \
        __VA_ARGS__, nullptr \
    }
#define LOCK_SOUNDS "locked_sound", "unlocked_sound", "locked_sentence", "unlocked_sentence"

static const struct {
    const char *classname; ///< nullptr for every class with brushes
    const char *const *details, *const *effects;
} foreign[] = {
    {nullptr, KEYS("globalname", "light_origin", "sounds", "zhlt_lightflags"), KEYS("renderfx")},
    {"worldspawn", KEYS("WaveHeight", "MaxRange", "chaptertitle", "startdark", "gametitle", "newunit"),
     KEYS("mapteams", "defaultteam")},
    {"path_corner", KEYS("yaw_speed")},
    {"env_sprite", nullptr, KEYS("renderfx")},
    {"func_breakable", KEYS("explosion", "gibmodel"), KEYS("spawnobject")},
    {"func_button", KEYS(LOCK_SOUNDS)},
    {"func_door", KEYS(LOCK_SOUNDS)},
    {"func_water", KEYS("WaveHeight")},
    {"func_plat", KEYS("volume")},
    {"func_train", KEYS("movesnd", "stopsnd", "volume")},
    {"func_rotating", KEYS("message", "volume"), KEYS("spawnorigin")},
    {"trigger_multiple", KEYS("netname", "style")},
    {"trigger_relay", KEYS("sounds")},
    {"trigger_auto", nullptr, KEYS("globalstate")},
    {"trigger_counter", KEYS("netname", "sounds", "style")},
    {"trigger_hurt", KEYS("damagetype"), KEYS("master")},
    {"trigger_push", KEYS("netname", "message", "style"), KEYS("master")},
    {"trigger_teleport", KEYS("netname", "message", "style")},
    {"trigger_changelevel", KEYS("message"), KEYS("landmark", "changetarget", "changedelay")},
    {"multisource", nullptr, KEYS("globalstate")},
    {"game_text", KEYS("color2", "fxtime"), KEYS("effect")},
};

static bool is_among(const char *key, const char *const *keys) {
    while (keys && *keys && !wk_same(key, *keys))
        keys++;
    return keys && *keys;
}

wk_foreign_key wk_foreign_key_of(const wk_class_info *info, const char *key) {
    for (auto row = foreign; row < foreign + WK_COUNT(foreign); row++) {
        if (!(row->classname ? wk_class_is(info, row->classname) : info->cls.flags & WK_CLASS_BRUSH))
            continue;
        if (is_among(key, row->details))
            return WK_FOREIGN_DETAIL;
        if (is_among(key, row->effects))
            return WK_FOREIGN_EFFECT;
    }
    return WK_NOT_FOREIGN;
}
