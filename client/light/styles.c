#include "light/styles.h"

#include "base/hash.h"
#include "base/text.h"

enum { STARTS_OFF = 1, LETTERS_PER_SECOND = 10 };

// In the order of Quake's and Half-Life's `style` numbers.
static const char *const stock_patterns[] = {
    "m",
    "mnmmlommnqmmonmlmnpmmnom",                    // Flicker
    "acegikmoqsuwyzyxwvutsrqponmlkjihgfedcbaaabb", // Slow, strong pulse
    "mmlmmkhmmnmfdhmmmlmcbfkmmnmmjm",              // Candle
    "ma",                                          // Fast strobe
    "jklmnopqrstuvwxyxwvutsrqponmlkj",             // Gentle pulse
    "nomqnmpmnlqonmm",                             // Another flicker
    "mmkfbdjmmmlmgcahmmmnmeaclm",                  // Another candle
    "mlmcaflmmmhbbimmjdadkmmmmlbagmm",             // A third candle
    "aaaaaaaazzzzzzzz",                            // Slow strobe
    "mmmammmmamamammmmmaaammmamm",                 // Fluorescent flicker
    "cdefghijklmnopqrrqponmlkjihgfedc",            // Slow pulse that never goes dark
    "mmnnnmmllmmnnmmm",                            // Under water
};

wk_channels wk_channels_create(void) {
    wk_channels channels = {};
    for (uint32_t key = WK_CHANNEL_STEADY; key <= WK_CHANNEL_DAYLIGHT; key++)
        WK_PUSH(channels.all, (wk_channel){.key = key, .pattern = "m", .on = true, .value = {1, 1, 1}});
    return channels;
}

void wk_channels_free(wk_channels *channels) {
    WK_RELEASE(channels->all);
    wk_table_free(&channels->by_name);
    wk_arena_free(&channels->memory);
}

static const char *pattern_of(const wk_map_entity *light) {
    const char *custom = wk_map_value(light, "pattern");
    const double style = wk_map_number(light, "style", 0);
    const size_t count = WK_COUNT(stock_patterns);
    return *custom ? custom : stock_patterns[style >= 0 && style < (double)count ? (size_t)style : 0];
}

int wk_channel_for(wk_channels *channels, const wk_map_entity *light, int plain) {
    const char *pattern = pattern_of(light), *name = wk_map_value(light, "targetname");
    if (!*name && strcmp(pattern, "m") == 0)
        return plain;
    const bool on = !*name || fmod(wk_map_number(light, "spawnflags", 0), 2) != STARTS_OFF;
    char *description = wk_format("%d %s\n%s", on, pattern, name);
    wk_table_entry *entry = wk_table_insert(&channels->by_name, description);
    if (!entry->number) {
        entry->number = channels->all.count;
        WK_PUSH(channels->all, (wk_channel){.key = (uint32_t)wk_checksum(description, strlen(description), 0) | 2,
                                            .pattern = wk_arena_text(&channels->memory, pattern),
                                            .on = on,
                                            .value = {on, on, on}});
    }
    free(description);
    return (int)entry->number;
}

static float brightness_at(const wk_channel *channel, double time) {
    const double place = fmod(time * LETTERS_PER_SECOND, (double)strlen(channel->pattern));
    const char letter = wk_lower(channel->pattern[place > 0 ? (size_t)place : 0]);
    return channel->on ? (float)(WK_CLAMP(letter, 'a', 'z') - 'a') / ('m' - 'a') : 0;
}

uint64_t wk_channels_advance(wk_channels *channels, double time, wk_vec3 daylight) {
    uint64_t changed = 0;
    for (size_t i = WK_CHANNEL_DAYLIGHT; i < channels->all.count; i++) {
        wk_channel *channel = &channels->all.items[i];
        const wk_vec3 value =
            i == WK_CHANNEL_DAYLIGHT ? daylight : wk_scale(wk_vec(1, 1, 1), brightness_at(channel, time));
        if (wk_distance(value, channel->value) > 0)
            changed |= UINT64_C(1) << i % 64;
        channel->value = value;
    }
    return changed;
}
