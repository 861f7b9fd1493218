#include "client_mod/lua_hooks.h"

#include "entity/classes.h"

/// The server may send a new class table between any two hooks.
static wk_binding *enter(void *state) {
    wk_binding *binding = state;
    wk_entity_access_forget(&binding->access);
    return binding;
}

static wk_lua_call call_in(wk_client *client, int function, const char *purpose, const wk_lua_argument *arguments) {
    return (wk_lua_call){.host = client, .function = function, .purpose = purpose, .arguments = arguments};
}

/// Calls one hook of every table. Only `action` stops at the first that says yes, and it asks the latest first.
static bool call_hooks(wk_client *client, wk_binding *binding, wk_hook hook, wk_lua_argument a, wk_lua_argument b) {
    const size_t count = binding->declared.hooks.count;
    for (size_t i = 0; i < count; i++) {
        const wk_lua_hooks *hooks = &binding->declared.hooks.items[hook == WK_HOOK_ACTION ? count - 1 - i : i];
        const wk_lua_argument arguments[] = {{&wk_lua_reference, &hooks->table}, a, b, {}};
        const wk_lua_call call = call_in(client, hooks->functions[hook], wk_hook_names[hook], arguments);
        if (wk_binding_call(binding, &call) == WK_LUA_YES && hook == WK_HOOK_ACTION && *(const bool *)b.value)
            return true;
    }
    return false;
}

#define NOTHING ((wk_lua_argument){})

static void start(wk_client *client, void *state) {
    wk_binding *binding = enter(state);
    WK_EACH (declared, binding->declared.classes)
        for (const wk_field *field = (*declared)->cls.fields; field->name; field++)
            if ((*declared)->changed != LUA_REFNIL && field->flags & (WK_NET | WK_OVERRIDE))
                wk_watch_field(client, (*declared)->cls.name, field->name);
    call_hooks(client, binding, WK_HOOK_START, NOTHING, NOTHING);
}

static void stop(wk_client *client, void *state) {
    call_hooks(client, enter(state), WK_HOOK_STOP, NOTHING, NOTHING);
}

static void update(wk_client *client, void *state, float dt) {
    wk_binding *binding = enter(state);
    wk_sandbox_renew(binding->sandbox);
    call_hooks(client, binding, WK_HOOK_UPDATE, (wk_lua_argument){&wk_lua_float, &dt}, NOTHING);
}

static void draw(wk_client *client, void *state) {
    wk_binding *binding = enter(state);
    WK_EACH (declared, binding->declared.classes) {
        wk_lua_call call = call_in(client, (*declared)->draw, "draw", nullptr);
        if (call.function != LUA_REFNIL && (call.each = wk_client_find_by_class(client, (*declared)->cls.name)).count)
            wk_binding_call(binding, &call);
    }
    call_hooks(client, binding, WK_HOOK_DRAW, NOTHING, NOTHING);
}

static bool action(wk_client *client, void *state, const char *name, bool down) {
    return call_hooks(client, enter(state), WK_HOOK_ACTION, (wk_lua_argument){&wk_lua_string, &name},
                      (wk_lua_argument){&wk_lua_bool, &down});
}

static void receive(wk_client *client, void *state, const wk_message *message, const wk_entity *entity,
                    const void *data) {
    wk_binding *binding = state;
    const wk_lua_type type = {WK_LUA_FIELDS, .fields = message->fields};
    const wk_lua_argument arguments[] = {{&wk_lua_entity, &entity}, {&type, data}, {}};
    WK_EACH (handler, binding->declared.handlers) {
        if (strcmp(handler->message, message->name) != 0)
            continue;
        wk_lua_call call = call_in(client, handler->function, handler->message, arguments);
        call.about = entity;
        wk_binding_call(enter(binding), &call);
    }
}

static void changed(wk_client *client, void *state, const wk_entity *entity, const char *field) {
    wk_binding *binding = enter(state);
    const wk_lua_argument arguments[] = {{&wk_lua_entity, &entity}, {&wk_lua_string, &field}, {}};
    WK_EACH (declared, binding->declared.classes) {
        wk_lua_call call = call_in(client, (*declared)->changed, "changed", arguments);
        call.about = entity;
        if (wk_is(entity, (*declared)->cls.name) && wk_field_find((*declared)->cls.fields, field))
            wk_binding_call(binding, &call);
    }
    call_hooks(client, binding, WK_HOOK_CHANGED, arguments[0], arguments[1]);
}

static void answer(wk_client *client, void *state, const char *text) {
    call_hooks(client, enter(state), WK_HOOK_ANSWER, (wk_lua_argument){&wk_lua_string, &text}, NOTHING);
}

wk_client_hooks wk_lua_client_hooks(wk_binding *binding) {
    return (wk_client_hooks){.user = binding,
                             .start = start,
                             .stop = stop,
                             .update = update,
                             .draw = draw,
                             .action = action,
                             .message = receive,
                             .changed = changed,
                             .answer = answer};
}

static int send_to_server(lua_State *lua) {
    lua_settop(lua, 3);
    wk_client *client = wk_lua_host(lua);
    const wk_message_info *info = (const wk_message_info *)wk_client_message(client, luaL_checkstring(lua, 1));
    if (!info || !(info->message.flags & WK_TO_SERVER))
        return luaL_error(lua, "no class declares a message \"%s\" with wk.TO_SERVER", lua_tostring(lua, 1));
    wk_id one = {};
    const wk_id *about = &one;
    size_t count = !lua_isnil(lua, 2);
    if (lua_istable(lua, 2))
        about = wk_lua_read_list(lua, 2, &wk_lua_id, "about", &count);
    else
        wk_lua_read(lua, 2, &wk_lua_id, "about", &one);
    const void *data = wk_lua_read_message(lua, 3, &info->message, info->defaults);
    lua_pushboolean(lua, wk_send_to_server(client, &info->message, about, count, data));
    return 1;
}

static wk_entity *get(void *client, wk_id id) {
    return (wk_entity *)wk_client_get(client, id);
}

const wk_lua_side wk_lua_client_side = {
    .api = &wk_lua_client_api,
    .functions = (const luaL_Reg[]){{"send_to_server", send_to_server}, {nullptr, nullptr}},
    .limits = {.memory = 128 << 20, .milliseconds = 250},
    .get = get,
};
