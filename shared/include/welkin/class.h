// Declaring classes, fields and messages. A field is written once: map keys, defaults, the FGD, replication,
// Lua access, reloading and the entity reference all come from these tables. Zero always means the default.
#pragma once

#include <welkin/core.h>
#include <welkin/math.h>

typedef struct wk_world wk_world; ///< One simulation. A process may hold several.
typedef struct wk_entity wk_entity;
typedef struct wk_input wk_input;

/// Names an entity by slot and generation; zero is "none". Store ids, not pointers.
typedef struct {
    uint32_t bits;
} wk_id;

/// How a field is stored. `WK_FIELD` takes it from the member's C type.
typedef enum {
    WK_TYPE_BOOL,   ///< bool
    WK_TYPE_INT,    ///< int; also choices and flags
    WK_TYPE_FLOAT,  ///< float
    WK_TYPE_TIME,   ///< double: a moment on the clock of `wk_time`, which clients share
    WK_TYPE_STRING, ///< const char *; also asset paths and target names
    WK_TYPE_VEC3,   ///< wk_vec3
    WK_TYPE_ANGLES, ///< wk_angles
    WK_TYPE_COLOR,  ///< wk_color
    WK_TYPE_ENTITY, ///< wk_id
} wk_type;

/// What a field takes part in. With no flags it is state that stays on the server and survives a reload.
typedef enum {
    WK_KEY = 1 << 0,      ///< A map key, listed in the FGD
    WK_NET = 1 << 1,      ///< Replicated to clients
    WK_TO_OWNER = 1 << 2, ///< With `WK_NET`: only to the entity's owner, or to the player that it is
    WK_TO_TEAM = 1 << 3,  ///< With `WK_NET`: only to the entity's team
    WK_SETTING = 1 << 4,  ///< Follows the server setting of the same name: `--set`, the INI file and the console
    WK_OVERRIDE = 1 << 5, ///< Changes an inherited or built-in field; written by `WK_INHERIT`
} wk_field_flag;

/// What a string field names. Editors get the right picker, and assets are checked and sent to clients.
typedef enum {
    WK_KIND_TEXT,
    WK_KIND_NAME,   ///< This entity, as `targetname` does
    WK_KIND_TARGET, ///< Other entities, by their targetname
    WK_KIND_MODEL,
    WK_KIND_SPRITE,
    WK_KIND_IMAGE,
    WK_KIND_SKY, ///< Six faces under gfx/env
    WK_KIND_SOUND,
    WK_KIND_MAP,
} wk_kind;

/// One choice or one flag bit of an int field.
typedef struct {
    int value;
    const char *label;
} wk_choice;

/// One row of a field table.
typedef struct {
    const char *name;
    size_t offset; ///< From the start of the struct. In `entity->cls->fields`, from the start of the entity
    wk_type type;
    unsigned flags;           ///< `wk_field_flag` bits
    const char *init;         ///< The default, written as in a map
    const char *help;         ///< One line for mappers
    double min, max;          ///< The range (of a string, its length), if they differ. Maps and clients keep to it
    float precision;          ///< The step in which a float, vector or angles travel; 0 sends them exactly
    wk_kind kind;             ///< For strings
    const wk_choice *choices; ///< For ints that take one of these values
    const wk_choice *bits;    ///< For ints that are a sum of these values
} wk_field;

// clang-format off
#define WK_TYPE_OF(value)                                                                              \
    _Generic((value), bool: WK_TYPE_BOOL, int: WK_TYPE_INT, unsigned: WK_TYPE_INT, float: WK_TYPE_FLOAT, \
             double: WK_TYPE_TIME, const char *: WK_TYPE_STRING, wk_vec3: WK_TYPE_VEC3,                \
             wk_angles: WK_TYPE_ANGLES, wk_color: WK_TYPE_COLOR, wk_id: WK_TYPE_ENTITY)
/// A field: the struct, its member, the flags (or 0), then any other members of `wk_field`.
#define WK_FIELD(owner, member, ...) \
    {.name = #member, .offset = offsetof(owner, member), .type = WK_TYPE_OF(((owner *)0)->member), .flags = __VA_ARGS__}
/// Gives a built-in or inherited field more flags, or another default, help, range or choices, in this class.
#define WK_INHERIT(member, ...) {.name = #member, .flags = WK_OVERRIDE | __VA_ARGS__}
#define WK_FIELDS(...) (const wk_field[]){__VA_ARGS__, {}}
#define WK_CHOICES(...) (const wk_choice[]){__VA_ARGS__, {}}
#define WK_MESSAGES(...) (const wk_message *const[]){__VA_ARGS__, nullptr}
#define WK_COMMANDS(...) (const wk_class_command[]){__VA_ARGS__, {}}
// clang-format on

/// How a message travels. By default it goes reliably from the server to clients.
typedef enum {
    WK_TO_SERVER = 1 << 0,  ///< From a client to the server
    WK_UNRELIABLE = 1 << 1, ///< May be lost, and never delays another
    WK_OWN_ONLY = 1 << 2,   ///< With `WK_TO_SERVER`: reaches only entities that the sender owns (see `wk_owns`)
} wk_message_flag;

typedef struct wk_message wk_message;

/// A client's message, after its rate, values and addressees were checked. Good until the handler returns.
typedef struct {
    wk_world *world;
    const wk_message *message;
    wk_entity *sender;          ///< The player
    wk_entity *entity;          ///< The first addressee; nullptr if it is gone or hidden from the sender
    wk_entity *const *entities; ///< Every addressee that is left, for messages to a group
    size_t entity_count;
    const void *data; ///< The message's struct
} wk_delivery;

/// A named, typed event. A client addresses it to entities of the class that lists it; if it names none, it goes
/// to the mod, which means that class's first entity.
struct wk_message {
    const char *name;
    const char *help;
    size_t size; ///< Of the struct that the fields describe
    const wk_field *fields;
    unsigned flags; ///< `wk_message_flag` bits
    float rate;     ///< How many a client may send a second; 0 means 20
    void (*receive)(const wk_delivery *delivery);
    void *user;
};

/// A server console command. It runs on the first entity of the class that lists it.
typedef struct wk_class_command {
    const char *name;
    const char *help;
    /// Returns the answer, which is copied at once, or nullptr for none.
    const char *(*run)(wk_entity *self, const struct wk_class_command *command, const char *arguments);
    void *user;
} wk_class_command;

/// Which clients are sent an entity.
typedef enum {
    WK_SCOPE_NEAR,   ///< Those near it, and its owner
    WK_SCOPE_GLOBAL, ///< All
    WK_SCOPE_TEAM,   ///< Its team, at any distance
    WK_SCOPE_OWNER,  ///< Its owner, at any distance
    WK_SCOPE_SERVER, ///< None
} wk_scope;

/// What being fired asks for.
typedef enum { WK_USE_TOGGLE, WK_USE_ON, WK_USE_OFF } wk_use_mode;

/// Why an entity is being used.
typedef struct {
    wk_entity *activator; ///< Who started the chain, usually a player; may be nullptr
    wk_entity *caller;    ///< The entity that fired this one; may be nullptr
    wk_use_mode mode;
} wk_use;

/// Properties of a class. One that extends another inherits all but `WK_CLASS_INTERNAL` and `WK_CLASS_AUTO`.
typedef enum {
    WK_CLASS_BRUSH = 1 << 0,    ///< Made of brushes in the editor
    WK_CLASS_INTERNAL = 1 << 1, ///< Not offered in the editor
    WK_CLASS_AUTO = 1 << 2,     ///< One is spawned in every map that has none: the place for game rules
    WK_CLASS_TOUCHES = 1 << 3,  ///< Touches triggers and solids as it moves, as players do
    WK_CLASS_USABLE = 1 << 4,   ///< Players can use it with the use key
    WK_CLASS_ANY_KEYS = 1 << 5, ///< Reads keys of any name, with `wk_key_name`
} wk_class_flag;

/// A kind of entity. Every callback is optional. One that a class leaves out is inherited; one that it sets runs
/// instead, and can run the inherited one with `wk_base_spawn` and its like.
typedef struct wk_class {
    const char *name;
    const char *extends; ///< Another class. Its own name extends the stock class of that name, and takes its place
    const char *help;
    size_t size; ///< Of the struct behind `self->data`
    const wk_field *fields;
    const wk_message *const *messages;
    const wk_class_command *commands;
    unsigned flags;     ///< `wk_class_flag` bits
    wk_scope scope;     ///< What `entity->scope` starts as
    wk_vec3 mins, maxs; ///< The box around the origin, in the game and in the editor
    wk_color color;     ///< In the editor
    void *user;         ///< Returned by `wk_callback_user`

    /// Keys are set, and all the map's entities exist.
    void (*spawn)(wk_entity *self);
    /// Every tick, unless `wk_set_ticking` has put it to sleep.
    void (*tick)(wk_entity *self, float dt);
    /// Instead of `tick`: once for all that are awake. Skip those for which `wk_is_removed` becomes true.
    void (*tick_all)(wk_entity *const *entities, size_t count, float dt);
    /// At the time set by `wk_think_in`.
    void (*think)(wk_entity *self);
    /// Every tick in which a player, or a moving `WK_CLASS_TOUCHES` entity, is in or against it. Both are told.
    void (*touch)(wk_entity *self, wk_entity *other);
    /// It was fired by name, or used by a player.
    void (*use)(wk_entity *self, const wk_use *use);
    /// `wk_damage` was called. Nothing else happens: the class takes off health, and dies. `attacker` may be nullptr.
    void (*damage)(wk_entity *self, wk_entity *attacker, float amount);
    /// A `wk_move_to` has ended.
    void (*arrive)(wk_entity *self);
    /// A `wk_move_to` could not push `other` aside this tick.
    void (*blocked)(wk_entity *self, wk_entity *other);
    /// It is about to be freed.
    void (*remove)(wk_entity *self);
    /// Returns false to keep it from a player who would be sent it, as fog of war does. Must change nothing.
    bool (*visible)(wk_entity *self, wk_entity *player);

    /// Game rules: called on every entity of the class, after the player has spawned.
    void (*player_join)(wk_entity *self, wk_entity *player);
    /// Game rules: before the player is removed.
    void (*player_leave)(wk_entity *self, wk_entity *player);
    /// Game rules: after the player has moved by this input.
    void (*player_input)(wk_entity *self, wk_entity *player, const wk_input *input);
} wk_class;

/// Changes whenever a struct in these headers does.
#define WK_ABI_VERSION 1

/// All that a mod gives the engine.
typedef struct {
    unsigned abi;                         ///< `WK_ABI_VERSION`; always the first member
    const wk_class *const *classes;       ///< Ends with nullptr
    const struct wk_client_hooks *client; ///< See <welkin/client.h>; may be nullptr
} wk_mod;

/// Defines the library's only export, from a list of `&some_class`.
#define WK_MOD(...) WK_MOD_WITH_CLIENT(nullptr, __VA_ARGS__)
/// The same for a mod that also has a client side: `&hooks`, then the classes.
#define WK_MOD_WITH_CLIENT(hooks, ...)       \
    WK_API extern const wk_mod wk_mod_entry; \
    const wk_mod wk_mod_entry = {            \
        .abi = WK_ABI_VERSION, .classes = (const wk_class *const[]){__VA_ARGS__, nullptr}, .client = hooks};
