#include "light/lamp_keys.h"

#include "base/text.h"

static constexpr float DEFAULT_STRENGTH = 300;
static constexpr float DEFAULT_SIZE = 8;
static constexpr float DEFAULT_SUN_WIDTH = 2;
static constexpr float SURFACE_LAMP_SPACING = 128;
enum { MAX_SURFACE_LIGHTS = 256 }; // Each is a pass over the world's faces.
static const wk_vec3 WHITE = {1, 1, 1}, DOWN = {0, 0, -1};

typedef struct {
    wk_lamps *lamps;
    const wk_level *level;
    wk_table named;         // The first entity with each targetname.
    float brightness, fade; // Of the whole map.
    int surface_lights;
} reader;

static float limited(double value) {
    return (float)WK_CLAMP(value, -1e6, 1e6);
}

// The value of the first of several spellings, separated by spaces, that the entity has.
static const char *value_of(const wk_map_entity *entity, const char *spellings) {
    char copy[128], *rest = copy;
    wk_set_text(copy, sizeof copy, spellings);
    for (const char *key; (key = strsep(&rest, " "));)
        if (*wk_map_value(entity, key))
            return wk_map_value(entity, key);
    return "";
}

// Returns how many of up to four numbers the value starts with.
static int numbers_of(const wk_map_entity *entity, const char *spellings, float numbers[4]) {
    const char *cursor = value_of(entity, spellings);
    int count = 0;
    for (double number = 0; count < 4 && wk_scan_number(&cursor, &number); count++)
        numbers[count] = limited(number);
    return count;
}

static float number_of(const wk_map_entity *entity, const char *spellings, float absent) {
    float numbers[4] = {absent};
    numbers_of(entity, spellings, numbers);
    return numbers[0];
}

static wk_vec3 vector_of(const wk_map_entity *entity, const char *spellings) {
    float numbers[4] = {};
    numbers_of(entity, spellings, numbers);
    return wk_vec(numbers[0], numbers[1], numbers[2]);
}

static float brightest(wk_vec3 color) {
    return fmaxf(color.x, fmaxf(color.y, color.z));
}

// Colours are written from 0 to 1 or from 0 to 255, and editors write black for none.
static wk_vec3 tidy_color(wk_vec3 color, wk_vec3 absent) {
    return brightest(color) <= 0 ? absent : wk_scale(color, brightest(color) > 1 ? 1.0f / 255 : 1);
}

// From "brightness", "r g b" or "r g b brightness". False, changing nothing, if the entity has no such key.
static bool read_glow(const wk_map_entity *entity, const char *spellings, wk_lamp *lamp) {
    float numbers[4] = {};
    const int count = numbers_of(entity, spellings, numbers);
    const wk_vec3 color = {numbers[0], numbers[1], numbers[2]};
    if (count > 0)
        lamp->strength = count == 4 ? numbers[3] : count == 3 ? brightest(color) : numbers[0];
    if (count == 4)
        lamp->color = tidy_color(color, wk_vec(0, 0, 0));
    else if (count == 3 && lamp->strength > 0)
        lamp->color = wk_scale(color, 1 / lamp->strength);
    return count > 0;
}

wk_vec3 wk_least_light(const wk_map_entity *entity) {
    const float least =
        number_of(entity, wk_same(entity->classname, "worldspawn") ? "_minlight light" : "_minlight", 0);
    // Half-Life's tools take a share of full light, and Quake's a strength.
    return wk_scale(tidy_color(vector_of(entity, "_minlight_color _mincolor"), WHITE),
                    least <= 1 ? fmaxf(least, 0) * WK_FULL_LIGHT : least);
}

// Unlike in `angles`, a light's positive pitch is up.
static wk_vec3 aim(float yaw, float pitch) {
    return wk_axes_of((wk_angles){.pitch = -pitch, .yaw = yaw}).forward;
}

static wk_lamp plain_lamp(wk_lamp_kind kind, int channel) {
    return (wk_lamp){.kind = kind,
                     .falloff = WK_FALLOFF_NONE,
                     .fade = 1,
                     .angle_scale = 0.5f,
                     .color = WHITE,
                     .direction = DOWN,
                     .cos_inner = -2,
                     .cos_outer = -3,
                     .channel = channel};
}

static void add(reader *read, wk_lamp lamp) {
    if (lamp.strength == 0 || brightest(lamp.color) <= 0 || read->lamps->all.count >= WK_MAX_LAMPS)
        return;
    lamp.color = wk_scale(lamp.color, read->brightness);
    lamp.fade *= read->fade;
    WK_PUSH(read->lamps->all, lamp);
}

// A golden-angle spiral over the upper half of the sky (`side` 1) or the lower (-1).
static void add_dome(reader *read, wk_lamp lamp, float side) {
    lamp.kind = WK_LAMP_DOME;
    lamp.size = 0;
    lamp.blurred = true;
    lamp.strength /= lamp.squared ? sqrtf(WK_DOME_LAMPS) : WK_DOME_LAMPS;
    for (int i = 0; i < WK_DOME_LAMPS; i++) {
        const float height = powf(((float)i + 0.5f) / WK_DOME_LAMPS, 0.7f);
        lamp.direction = aim((float)i * 137.50776f, -side * wk_degrees(asinf(height)));
        add(read, lamp);
    }
}

static float sun_size(float degrees) {
    return tanf(wk_radians(WK_CLAMP(degrees, 0, 120) / 2));
}

static void add_world_sun(reader *read, const char *strength, const char *color, const char *direction) {
    const wk_map_entity *world = &read->level->map->entities[0];
    wk_lamp sun = plain_lamp(WK_LAMP_SUN, WK_CHANNEL_DAYLIGHT);
    float mangle[4] = {0, -90};
    numbers_of(world, direction, mangle);
    read_glow(world, strength, &sun);
    sun.color = tidy_color(vector_of(world, color), sun.color);
    sun.direction = aim(mangle[0], mangle[1]);
    sun.size = sun_size(number_of(world, "_sunlight_penumbra", DEFAULT_SUN_WIDTH));
    sun.angle_scale = number_of(world, "_anglescale _anglesense", sun.angle_scale);
    add(read, sun);
}

static void add_world_dome(reader *read, const char *strength, const char *color, float side) {
    const wk_map_entity *world = &read->level->map->entities[0];
    wk_lamp dome = plain_lamp(WK_LAMP_DOME, WK_CHANNEL_DAYLIGHT);
    read_glow(world, strength, &dome);
    dome.color = tidy_color(vector_of(world, color), dome.color);
    add_dome(read, dome, side);
}

// By `target`, Quake's `mangle`, or else Half-Life's `pitch`, `angle` and `angles`. False for the last.
static bool read_direction(const reader *read, const wk_map_entity *entity, wk_lamp *lamp) {
    const wk_map_entity *target = wk_table_get(&read->named, wk_map_value(entity, "target"));
    const wk_vec3 to_target = target ? wk_sub(vector_of(target, "origin"), lamp->origin) : wk_vec(0, 0, 0);
    const wk_vec3 mangle = vector_of(entity, "mangle"), angles = vector_of(entity, "angles");
    if (wk_length(to_target) > 0 || *wk_map_value(entity, "mangle")) {
        lamp->direction = wk_length(to_target) > 0 ? wk_normalize(to_target) : aim(mangle.x, mangle.y);
        return true;
    }
    const float yaw = number_of(entity, "angle", 0), pitch = number_of(entity, "pitch", 0);
    if (yaw == -1 || yaw == -2)
        lamp->direction = wk_vec(0, 0, yaw == -1 ? 1 : -1);
    else if (*value_of(entity, "pitch angles angle"))
        lamp->direction = aim(yaw != 0 ? yaw : angles.y, pitch != 0 ? pitch : angles.x);
    return false;
}

static void set_cone(wk_lamp *lamp, float inner, float outer) {
    outer = WK_CLAMP(outer, 0.5f, 180);
    lamp->cos_outer = cosf(wk_radians(outer));
    lamp->cos_inner = fmaxf(cosf(wk_radians(WK_CLAMP(inner, 0, outer * 0.9f))), lamp->cos_outer + 1e-5f);
}

// Half-Life measures a cone from its axis, and Quake from side to side.
static void read_cone(const wk_map_entity *entity, bool half_life, wk_lamp *lamp) {
    const float inner = number_of(entity, "_cone", 30), width = number_of(entity, "angle", 0);
    const float outer = (width > 0 ? width : 40) / 2, soft = number_of(entity, "_softangle", 0) / 2;
    if (half_life)
        set_cone(lamp, inner, fmaxf(number_of(entity, "_cone2", 45), inner));
    else
        set_cone(lamp, soft > 0 ? soft : outer, outer);
}

// Half-Life's tools square a light's brightness, and then apply a gamma. This curve is fitted to the outcome.
static void read_half_life_falloff(const wk_map_entity *entity, wk_lamp *lamp) {
    const float fade = number_of(entity, "_fade", 1);
    lamp->falloff = WK_FALLOFF_DISC;
    lamp->fade = sqrtf(fade > 0 ? fade : 1) * 200 / WK_CLAMP(fabsf(lamp->strength), 50, 300);
    lamp->strength *= 2.5f;
    lamp->squared = lamp->strength > 0;
}

static void read_quake_falloff(const wk_map_entity *entity, wk_lamp *lamp) {
    const float formula = number_of(entity, "delay", 0), wait = number_of(entity, "wait", 1);
    const float reach = number_of(entity, "_falloff", 0);
    lamp->falloff = formula >= 0 && formula <= WK_FALLOFF_SOFT_SQUARE ? (wk_falloff)formula : WK_FALLOFF_LINEAR;
    lamp->fade = lamp->falloff == WK_FALLOFF_LINEAR && reach >= 1 ? fabsf(lamp->strength) / reach : wait > 0 ? wait : 1;
}

// Scaled so that a brightness of 200 from 45 degrees up shows level ground in its texture's own colours.
static void add_environment(reader *read, const wk_map_entity *entity, wk_lamp sun) {
    sun.squared = true;
    wk_lamp sky = sun;
    if (!read_glow(entity, "_diffuse_light _ambient", &sky))
        sky.strength *= 0.45f;
    sky.strength *= 1.6f;
    sun.strength *= 1.6f;
    add_dome(read, sky, 1);
    sun.angle_scale = number_of(entity, "_anglescale _anglesense", 1);
    sun.direction.z = -fabsf(sun.direction.z); // Editors disagree on the sign of pitch, and the sun is never below.
    add(read, sun);
}

static wk_vec3 middle_of(const wk_face *face) {
    wk_vec3 sum = {};
    for (int i = 0; i < face->point_count; i++)
        sum = wk_add(sum, face->points[i]);
    return wk_scale(sum, 1 / (float)face->point_count);
}

// One in the middle of the face, and on a large face more on the way to each corner.
static void add_face_lamps(reader *read, const wk_face *face, float offset, wk_lamp lamp) {
    const wk_vec3 middle = middle_of(face);
    lamp.origin = wk_along(middle, face->normal, offset);
    add(read, lamp);
    for (int i = 0; i < face->point_count; i++) {
        const float steps = floorf(wk_distance(middle, face->points[i]) / SURFACE_LAMP_SPACING);
        for (int step = 1; step <= (int)steps; step++) {
            lamp.origin = wk_along(wk_mix(middle, face->points[i], (float)step / (steps + 0.5f)), face->normal, offset);
            add(read, lamp);
        }
    }
}

static void add_surface_lamps(reader *read, const wk_map_entity *entity, const char *texture, wk_lamp lamp) {
    const wk_brush_model *world = &read->level->models[0];
    const bool spot = number_of(entity, "_surface_spotlight", 0) != 0;
    const float offset = number_of(entity, "_surface_offset", 2);
    if (spot)
        read_cone(entity, false, &lamp);
    for (int i = 0; i < world->face_count && read->lamps->all.count < WK_MAX_LAMPS; i++) {
        if (!wk_same(read->level->textures[world->faces[i].texture].name, texture))
            continue;
        if (spot)
            lamp.direction = world->faces[i].normal;
        add_face_lamps(read, &world->faces[i], offset, lamp);
    }
}

static void add_point(reader *read, const wk_map_entity *entity, bool half_life, wk_lamp lamp) {
    const char *surface = value_of(entity, "_surface _tex");
    if (half_life)
        read_half_life_falloff(entity, &lamp);
    else
        read_quake_falloff(entity, &lamp);
    lamp.size = WK_CLAMP(number_of(entity, "_deviance deviance", DEFAULT_SIZE), 0, 1024);
    // Half-Life's tools bounce light unless told not to, and Quake's only when told to.
    const wk_map_entity *world = &read->level->map->entities[0];
    if (number_of(world, "_bounce", half_life) > 0 && lamp.falloff != WK_FALLOFF_FLOOR && !*surface)
        lamp.bounce = number_of(world, "_bouncescale", 1) * number_of(entity, "_bouncescale", 1);
    if (!*surface)
        add(read, lamp);
    else if (read->surface_lights++ < MAX_SURFACE_LIGHTS)
        add_surface_lamps(read, entity, surface, lamp);
    else
        wk_note(nullptr, WK_WARNING, (wk_where){read->level->map->name, entity->line},
                "more than %d lights have a _surface", MAX_SURFACE_LIGHTS);
}

static void add_light_entity(reader *read, int index) {
    const wk_map_entity *entity = &read->level->map->entities[index];
    const bool environment = wk_same(entity->classname, "light_environment") || number_of(entity, "_sky", 0) != 0;
    const bool sun = environment || number_of(entity, "_sun", 0) != 0, spot = wk_same(entity->classname, "light_spot");
    const int channel = wk_channel_for(&read->lamps->channels, entity, sun ? WK_CHANNEL_DAYLIGHT : WK_CHANNEL_STEADY);
    if (*wk_map_value(entity, "targetname"))
        read->lamps->switches[index] = channel;

    wk_lamp lamp = plain_lamp(sun ? WK_LAMP_SUN : WK_LAMP_POINT, channel);
    lamp.strength = environment ? 200 : DEFAULT_STRENGTH;
    const bool half_life = read_glow(entity, "_light", &lamp);
    if (!half_life)
        read_glow(entity, "light", &lamp);
    lamp.color = tidy_color(vector_of(entity, "_color color"), lamp.color);
    lamp.angle_scale = number_of(entity, "_anglescale _anglesense", lamp.angle_scale);
    lamp.origin = vector_of(entity, "origin");
    const bool aimed = read_direction(read, entity, &lamp);
    if (sun)
        lamp.size = sun_size(number_of(entity, "_spread _deviance deviance", DEFAULT_SUN_WIDTH));
    else if (spot || (aimed && !half_life))
        read_cone(entity, spot, &lamp);

    if (environment)
        add_environment(read, entity, lamp);
    else if (sun)
        add(read, lamp);
    else
        add_point(read, entity, half_life, lamp);
}

static bool is_baked_light(const wk_map_entity *entity) {
    const bool light = wk_same(entity->classname, "light") || wk_starts_with(entity->classname, "light_");
    return light && !wk_same(entity->classname, "light_dynamic") && number_of(entity, "_nostaticlight", 0) == 0;
}

void wk_add_map_lamps(wk_lamps *lamps, const wk_level *level) {
    const wk_map *map = level->map;
    reader read = {.lamps = lamps,
                   .level = level,
                   .named = {.ignore_case = true},
                   .brightness = 2 * WK_CLAMP(number_of(&map->entities[0], "_range", 0.5f), 0, 100),
                   .fade = WK_CLAMP(number_of(&map->entities[0], "_dist", 1), 0.01f, 100)};
    for (int i = map->entity_count - 1; i > 0; i--)
        if (*wk_map_value(&map->entities[i], "targetname"))
            wk_table_insert(&read.named, wk_map_value(&map->entities[i], "targetname"))->pointer =
                (void *)&map->entities[i];

    add_world_sun(&read, "_sunlight _sun_light", "_sunlight_color _sun_color",
                  "_sun_mangle _sunlight_mangle _sun_angle");
    add_world_sun(&read, "_sun2", "_sun2_color", "_sun2_mangle");
    add_world_dome(&read, "_sunlight2", "_sunlight2_color _sunlight_color2", 1);
    add_world_dome(&read, "_sunlight3", "_sunlight3_color _sunlight_color3", -1);
    for (int i = 1; i < map->entity_count; i++)
        if (level->spawns[i] && is_baked_light(&map->entities[i]))
            add_light_entity(&read, i);
    wk_table_free(&read.named);
}
