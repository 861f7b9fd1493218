// Reading and writing fields is most of what scripts do, so a name is resolved once for each class and then found by
// its address, and numbers and booleans skip the general path.
#include "base/text.h"
#include "binding/binding.h"
#include "entity/classes.h"

#include <float.h>

enum { PREFETCHED = 4 };

typedef struct {
    wk_binding *binding;
    wk_entity *entity;   ///< Good during `visit`.
    const wk_class *cls; ///< The entity's, or nullptr.
    uint64_t visit;
    wk_id id;
} handle;

#define PART(part, whole) {.name = #part, .offset = offsetof(wk_entity, whole.part), .type = WK_TYPE_FLOAT}
static const wk_field parts[] = {
    PART(x, origin), PART(y, origin), PART(z, origin), PART(pitch, angles), PART(yaw, angles), PART(roll, angles), {}};

static inline wk_entity *entity_of(handle *h) {
    const wk_binding *binding = h->binding;
    if (h->visit != binding->visit) {
        h->entity = binding->side->get(binding->host, h->id);
        h->cls = h->entity ? h->entity->cls : nullptr;
        h->visit = binding->visit;
    }
    return h->entity;
}

/// The table of handles is at the index `handles`.
static void push_handle(lua_State *lua, wk_binding *binding, int handles, const wk_entity *entity) {
    const lua_Integer slot = wk_slot_of(entity->id) + 1;
    lua_rawgeti(lua, handles, slot);
    handle *h = lua_touserdata(lua, -1);
    if (!h || h->id.bits != entity->id.bits) {
        lua_pop(lua, 1);
        h = wk_lua_new(lua, sizeof(handle), &wk_lua_entity);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, handles, slot);
    }
    *h = (handle){binding, (wk_entity *)entity, entity->cls, binding->visit, entity->id};
}

void wk_lua_push_entity(lua_State *lua, const wk_entity *entity) {
    if (!entity) {
        lua_pushnil(lua);
        return;
    }
    wk_binding *binding = wk_binding_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, binding->access.handles);
    push_handle(lua, binding, lua_gettop(lua), entity);
    lua_replace(lua, -2);
}

void wk_lua_call_for_each(lua_State *lua, int function, wk_entities list, bool (*skip)(const wk_entity *),
                          size_t *next) {
    wk_binding *binding = wk_binding_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, binding->access.handles);
    const int handles = lua_gettop(lua);
    for (; *next < list.count; ++*next) {
        const wk_entity *entity = list.items[*next], *soon = list.items[WK_MIN(*next + PREFETCHED, list.count - 1)];
        __builtin_prefetch(soon);
        __builtin_prefetch((const char *)soon + wk_info_of(entity)->data_offset);
        if (skip && skip(entity))
            continue;
        lua_pushvalue(lua, function);
        push_handle(lua, binding, handles, entity);
        for (int argument = function + 1; argument < handles; argument++)
            lua_pushvalue(lua, argument);
        lua_call(lua, handles - function, 0);
    }
}

void wk_lua_push_id(lua_State *lua, wk_id id) {
    wk_lua_push_entity(lua, wk_binding_of(lua)->side->get(wk_lua_host(lua), id));
}

bool wk_lua_is_entity(lua_State *lua, int index) {
    return wk_lua_test(lua, index, &wk_lua_entity);
}

wk_entity *wk_lua_to_entity(lua_State *lua, int index) {
    handle *h = wk_lua_test(lua, index, &wk_lua_entity);
    return h ? entity_of(h) : nullptr;
}

wk_id wk_lua_to_id(lua_State *lua, int index) {
    const handle *h = wk_lua_test(lua, index, &wk_lua_entity);
    return h ? h->id : (wk_id){};
}

static wk_access *cache_entry(wk_binding *binding, const wk_class *cls, const void *key) {
    const uint64_t mixed = (uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15);
    return &binding->access.cache[(mixed >> 55 ^ (uintptr_t)cls >> 4) % WK_ACCESS_CACHE_SIZE];
}

static lua_Integer pin_of(const wk_binding *binding, const wk_access *entry) {
    return 2 * (entry - binding->access.cache) + 1;
}

/// Caches the meaning of the name at index 2: a field, or else the function on top of the stack.
static void remember(lua_State *lua, wk_binding *binding, const wk_class *cls, const wk_field *field) {
    const void *key = lua_topointer(lua, 2);
    wk_access *entry = cache_entry(binding, cls, key);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, binding->access.pinned);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, pin_of(binding, entry));
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, pin_of(binding, entry) + 1);
    lua_pop(lua, 1);
    *entry = (wk_access){key, cls, field};
    if (field && field->type == WK_TYPE_FLOAT && !wk_field_has_range(field))
        entry->float_at = (int)field->offset;
    if (field && field->type == WK_TYPE_BOOL)
        entry->bool_at = (int)field->offset;
}

static const wk_field *find_exactly(const wk_field *fields, const char *name) {
    while (fields->name && strcmp(fields->name, name) != 0)
        fields++;
    return fields->name ? fields : nullptr;
}

static const wk_field *find_field(lua_State *lua, wk_binding *binding, const wk_class *cls) {
    const char *name = luaL_checkstring(lua, 2);
    const wk_field *field = find_exactly(cls->fields, name);
    if (field || (field = find_exactly(parts, name)))
        remember(lua, binding, cls, field);
    return field;
}

static int refuse_name(lua_State *lua, const wk_entity *entity) {
    wk_near_miss search = {.wanted = luaL_checkstring(lua, 2)};
    if (!entity)
        return luaL_error(lua, "cannot use '%s': the entity is gone (see its `valid`)", search.wanted);
    for (const wk_field *field = entity->cls->fields; field->name; field++)
        wk_near_miss_offer(&search, field->name);
    const char *hint = search.best ? lua_pushfstring(lua, "; did you mean '%s'?", search.best) : "";
    return luaL_error(lua, "%s has no field '%s'%s%s", entity->cls->name, search.wanted,
                      entity->world ? "" : " on clients", hint);
}

/// A callback is only for the engine to call, so `self:remove()` means the API's function even if the class has one.
static bool is_callback(const wk_binding *binding, const char *name) {
    const wk_lua_callback *callback = binding->side->api->callbacks;
    while (callback->name && strcmp(callback->name, name) != 0)
        callback++;
    return callback->name;
}

static bool push_class_member(lua_State *lua, const wk_binding *binding, const wk_entity *entity) {
    for (const wk_class_info *info = wk_info_of(entity); info; info = info->base) {
        const wk_lua_class *declared = wk_table_get(&binding->declared.by_name, info->cls.name);
        if (!declared)
            continue;
        lua_rawgeti(lua, LUA_REGISTRYINDEX, declared->table);
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, -2) != LUA_TNIL)
            return true;
        lua_pop(lua, 2);
    }
    return false;
}

static bool push_api_method(lua_State *lua, const char *name) {
    lua_getmetatable(lua, 1);
    return *name != '_' && lua_getfield(lua, -1, name) != LUA_TNIL;
}

static inline int push_field(lua_State *lua, const wk_entity *entity, const wk_field *field) {
    const void *value = wk_field_address(entity, field);
    if (field->type == WK_TYPE_FLOAT)
        lua_pushnumber(lua, *(const float *)value);
    else if (field->type == WK_TYPE_BOOL)
        lua_pushboolean(lua, *(const bool *)value);
    else if (field->type == WK_TYPE_STRING)
        lua_pushstring(lua, wk_field_get(entity, field).string);
    else
        wk_lua_push(lua, wk_lua_type_of(field->type), value);
    return 1;
}

[[gnu::noinline]] static int get_uncached(lua_State *lua, const handle *h, const wk_entity *entity) {
    const char *name = luaL_checkstring(lua, 2);
    const wk_field *field = nullptr;
    if (strcmp(name, "valid") == 0)
        lua_pushboolean(lua, entity && h->binding->side->get(h->binding->host, h->id));
    else if (strcmp(name, "id") == 0)
        lua_pushinteger(lua, h->id.bits);
    else if (entity && strcmp(name, "classname") == 0)
        lua_pushstring(lua, entity->cls->name);
    else if (entity && (field = find_field(lua, h->binding, entity->cls)))
        push_field(lua, entity, field);
    else if (!entity || !((is_callback(h->binding, name) && push_api_method(lua, name)) ||
                          push_class_member(lua, h->binding, entity) || push_api_method(lua, name)))
        refuse_name(lua, entity);
    else if (lua_isfunction(lua, -1))
        remember(lua, h->binding, entity->cls, nullptr);
    return 1;
}

/// The cached meaning of the name at index 2, or nullptr. It brings the handle up to date.
static inline const wk_access *recall(handle *h, const void *key) {
    if (!entity_of(h))
        return nullptr;
    const wk_access *entry = cache_entry(h->binding, h->cls, key);
    return entry->key == key && entry->cls == h->cls ? entry : nullptr;
}

[[gnu::noinline]] static int get_other(lua_State *lua, const handle *h, const wk_access *entry) {
    if (!entry)
        return get_uncached(lua, h, h->entity);
    if (entry->field)
        return push_field(lua, h->entity, entry->field);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, h->binding->access.pinned);
    lua_rawgeti(lua, -1, pin_of(h->binding, entry) + 1);
    return 1;
}

// Scripts cannot reach the metatable, so the first argument of these is always a handle.
static int get(lua_State *lua) {
    handle *h = lua_touserdata(lua, 1);
    const wk_access *entry = recall(h, lua_topointer(lua, 2));
    if (entry && entry->float_at)
        lua_pushnumber(lua, *(const float *)((const char *)h->entity + entry->float_at));
    else if (entry && entry->bool_at)
        lua_pushboolean(lua, *((const bool *)h->entity + entry->bool_at));
    else
        get_other(lua, h, entry);
    return 1;
}

[[gnu::noinline]] static int set_other(lua_State *lua, const handle *h, const wk_access *entry) {
    wk_binding *binding = h->binding;
    wk_entity *entity = h->entity;
    const wk_field *field = entry ? entry->field : entity ? find_field(lua, binding, entity->cls) : nullptr;
    if (!field)
        return refuse_name(lua, entity);
    if (!binding->side->keep_text)
        return luaL_error(lua, "cannot set '%s': entities are read-only on clients; send a message", field->name);
    wk_lua_read_field(lua, 3, field, entity);
    if (field->type == WK_TYPE_STRING) {
        const char **text = wk_field_address(entity, field);
        *text = binding->side->keep_text(binding->host, *text);
    }
    return 0;
}

static int set(lua_State *lua) {
    handle *h = lua_touserdata(lua, 1);
    const wk_access *entry = recall(h, lua_topointer(lua, 2));
    int is_number = false;
    const lua_Number number = lua_tonumberx(lua, 3, &is_number);
    if (!(entry && entry->float_at && is_number && fabs(number) <= FLT_MAX && h->binding->side->keep_text))
        return set_other(lua, h, entry);
    *(float *)((char *)h->entity + entry->float_at) = (float)number;
    return 0;
}

static int to_text(lua_State *lua) {
    handle *h = lua_touserdata(lua, 1);
    const wk_entity *entity = entity_of(h);
    lua_pushfstring(lua, "%s %I", entity ? entity->cls->name : "gone entity", (lua_Integer)h->id.bits);
    return 1;
}

void wk_lua_open_entities(lua_State *lua) {
    static const luaL_Reg metamethods[] = {
        {"__index", get}, {"__newindex", set}, {"__tostring", to_text}, {nullptr, nullptr}};
    wk_entity_access *access = &wk_binding_of(lua)->access;
    wk_lua_new_metatable(lua, &wk_lua_entity, "an entity");
    luaL_setfuncs(lua, metamethods, 0);
    lua_pop(lua, 1);
    lua_newtable(lua);
    access->handles = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_createtable(lua, 2 * WK_ACCESS_CACHE_SIZE, 0); // Full size, so that pinning cannot fail half way.
    access->pinned = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void wk_entity_access_forget(wk_entity_access *access) {
    memset(access->cache, 0, sizeof access->cache);
}
