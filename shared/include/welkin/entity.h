// Entities, and reading their fields by name. The same on the server and on clients.
#pragma once

#include <welkin/class.h>

/// How an entity collides.
typedef enum {
    WK_SOLID_NOT,
    WK_SOLID_TRIGGER, ///< Passed through, and touched
    WK_SOLID_BLOCKS,  ///< Stops players and traces: with its brushes if it has any, else with its box
    WK_SOLID_HITBOX,  ///< Stops only traces that ask for it, such as shots
    WK_SOLID_LADDER,  ///< Climbed
    WK_SOLID_WATER,   ///< Swum in
} wk_solid;

/// Half-Life's render modes.
typedef enum {
    WK_RENDER_NORMAL,
    WK_RENDER_COLOR,    ///< Flat `rendercolor`, blended by `renderamt`
    WK_RENDER_TEXTURE,  ///< Blended by `renderamt`: glass
    WK_RENDER_GLOW,     ///< An additive sprite that keeps its size on screen
    WK_RENDER_SOLID,    ///< See-through texels are cut out
    WK_RENDER_ADDITIVE, ///< Added, scaled by `renderamt`
} wk_render_mode;

/// The members after `id` are the built-in fields. On the server, assign to them freely: the engine notices.
/// A string must outlive the assignment, so use a literal, another field's value or `wk_string`.
/// A pointer to an entity is good until the tick ends. Store ids.
struct wk_entity {
    const wk_class *cls; ///< With inherited and built-in fields resolved; not the declaration itself
    wk_world *world;     ///< nullptr on clients
    void *data;          ///< The struct of the class whose callback is running. For other entities use `wk_data`
    wk_id id;

    wk_vec3 origin;
    wk_angles angles;
    wk_vec3 velocity;   ///< Moves players only; the engine also sets it during `wk_move_to`. Not replicated
    wk_vec3 mins, maxs; ///< The box around the origin
    wk_solid solid;
    wk_scope scope;

    const char *targetname;
    const char *target;     ///< Fired by `wk_fire_targets`
    const char *killtarget; ///< Removed by `wk_fire_targets`
    float delay;            ///< Seconds that `wk_fire_targets` waits
    int spawnflags;
    int team;    ///< 0 is none
    wk_id owner; ///< Usually a player
    float health;

    const char *model; ///< An asset path, or "*N" for the brushes of the map's entity number N
    float scale;       ///< 0 is unset: 1, or the size that fits a footprint
    wk_color teamcolor;
    bool invisible; ///< Sent to clients, but not drawn
    wk_render_mode rendermode;
    int renderamt;
    wk_color rendercolor;
    const char *sequence; ///< An animation's name or number
    double animtime;      ///< When the animation started, on the clock of `wk_time`
    float framerate;
    int frame, skin, body;

    int map_index;        ///< Its place among the map's entities; -1 if it was spawned by code
    int map_line;         ///< 0 if it was spawned by code
    const char *fired_by; ///< Describes what last fired it, for the inspector
};

/// A sound, and where it is.
typedef struct {
    const char *sound; ///< An asset path. Name it in a `WK_KIND_SOUND` field too, so that clients download it
    wk_vec3 origin;
    float volume; ///< From 0 to 1
    float radius; ///< It is silent beyond this; 0 is heard everywhere
    float pitch;  ///< Multiplies its speed
} wk_sound;

/// Entities that a search found. The list is good until the callback that asked for it returns.
typedef struct {
    wk_entity *const *items;
    size_t count;
} wk_entities;

/// Loops over a `wk_entities`, evaluating it once: `WK_FOR(door, wk_find_by_name(world, "gate")) { ... }`.
#define WK_FOR(entity, list)                                                                     \
    for (wk_entities entity##_rest = (list); entity##_rest.items; entity##_rest.items = nullptr) \
        for (wk_entity * (entity); entity##_rest.count && ((entity) = *entity##_rest.items++); entity##_rest.count--)

/// Returns whether the entity's class is, or extends, the named one. False for nullptr.
WK_API bool wk_is(const wk_entity *self, const char *classname);
/// Returns the struct that a class declaration keeps in this entity, or nullptr if it is nullptr or of another class.
WK_API void *wk_data(const wk_entity *self, const wk_class *declaration);
/// Returns whether the entity is this player's: it is the player, names it as owner, or has no owner and is a
/// non-player on the player's team.
WK_API bool wk_owns(const wk_entity *player, const wk_entity *entity);
/// Returns a team's usual colour: blue, red, green, yellow and so on from team 1, and grey for none.
WK_API wk_color wk_team_color(int team);
/// Returns the middle of the entity's box.
WK_API wk_vec3 wk_center(const wk_entity *self);

/// Returns whether the entity's class has a field of this name.
WK_API bool wk_has_field(const wk_entity *self, const char *field);
/// Returns a bool, int, float or time field; 0 if there is none.
WK_API double wk_get_number(const wk_entity *self, const char *field);
/// Returns a string field, good until the tick or frame ends; "" if there is none.
WK_API const char *wk_get_string(const wk_entity *self, const char *field);
/// Returns a vector field; zero if there is none.
WK_API wk_vec3 wk_get_vec3(const wk_entity *self, const char *field);
/// Returns a colour field; zero if there is none.
WK_API wk_color wk_get_color(const wk_entity *self, const char *field);
/// Returns an entity reference field; the zero id if there is none.
WK_API wk_id wk_get_id(const wk_entity *self, const char *field);
