#include "server_mod/lua_classes.h"

#include "sim/sim.h"

static wk_lua_call call_in(wk_world *world, int function, const char *purpose, const wk_lua_argument *arguments) {
    return (wk_lua_call){
        .host = world, .moment = wk_time(world), .function = function, .purpose = purpose, .arguments = arguments};
}

bool wk_lua_class_callback(wk_entity *self, int index, const wk_lua_argument *arguments) {
    const wk_lua_class *declared = wk_callback_user(self);
    wk_lua_call call =
        call_in(self->world, declared->callbacks[index], wk_lua_server_api.callbacks[index].name, arguments);
    call.about = self;
    return wk_binding_call(declared->binding, &call) != WK_LUA_NO;
}

/// Entering Lua once for the whole class costs much less than once for each entity.
static void tick_all(wk_entity *const *entities, size_t count, float dt) {
    if (count == 0)
        return;
    const wk_lua_class *declared = wk_callback_user(entities[0]);
    const wk_lua_argument arguments[] = {{&wk_lua_float, &dt}, {}};
    wk_lua_call call = call_in(entities[0]->world, declared->tick, "tick", arguments);
    call.each = (wk_entities){entities, count};
    call.skip = wk_is_removed;
    wk_binding_call(declared->binding, &call);
}

static void receive(const wk_delivery *delivery) {
    wk_binding *binding = delivery->message->user;
    const wk_lua_type data = {WK_LUA_FIELDS, .fields = delivery->message->fields};
    const wk_entities all = {delivery->entities, delivery->entity_count};
    const wk_lua_argument arguments[] = {{&wk_lua_entity, &delivery->entity},
                                         {&data, delivery->data},
                                         {&wk_lua_entity, &delivery->sender},
                                         {&wk_lua_entities, &all},
                                         {}};
    WK_EACH (handler, binding->declared.handlers) {
        if (strcmp(handler->message, delivery->message->name) != 0)
            continue;
        wk_lua_call call = call_in(delivery->world, handler->function, handler->message, arguments);
        call.about = delivery->entity;
        wk_binding_call(binding, &call);
    }
}

static const char *run_command(wk_entity *self, const wk_class_command *command, const char *text) {
    const wk_lua_command *user = command->user;
    const wk_lua_argument arguments[] = {{&wk_lua_entity, &self}, {&wk_lua_string, &text}, {}};
    wk_buffer answer = {};
    wk_lua_call call = call_in(self->world, user->function, command->name, arguments);
    call.about = self;
    call.text = &answer;
    wk_binding_call(user->binding, &call);
    const char *kept = answer.size ? wk_string(self->world, wk_buffer_text(&answer)) : nullptr;
    wk_buffer_free(&answer);
    return kept;
}

static void install(wk_lua_class *declared) {
    wk_class *cls = &declared->cls;
    const wk_lua_callback *callbacks = wk_lua_server_api.callbacks;
    for (size_t i = 0; i < WK_LUA_MAX_CALLBACKS && callbacks[i].name; i++)
        if (declared->callbacks[i] != LUA_REFNIL)
            callbacks[i].install(cls);
    cls->tick_all = cls->tick ? tick_all : nullptr;
    cls->tick = nullptr;
    // The declarations are the binding's own memory; only the public structs call them constant.
    for (wk_message *const *message = (wk_message *const *)cls->messages; *message; message++) {
        (*message)->receive = (*message)->flags & WK_TO_SERVER ? receive : nullptr;
        (*message)->user = declared->binding;
    }
    for (wk_class_command *command = (wk_class_command *)cls->commands; command->name; command++)
        command->run = run_command;
}

const wk_class **wk_lua_install_classes(wk_binding *binding) {
    const wk_class **classes = WK_NEW(const wk_class *, binding->declared.classes.count + 1);
    for (size_t i = 0; i < binding->declared.classes.count; i++) {
        install(binding->declared.classes.items[i]);
        classes[i] = &binding->declared.classes.items[i]->cls;
    }
    return classes;
}

void wk_lua_check_handlers(const wk_binding *binding, const wk_world *world) {
    WK_EACH (handler, binding->declared.handlers) {
        const wk_message_info *info = wk_message_find(wk_sim_classes(world), handler->message);
        if (!info || strcmp(info->message.name, handler->message) != 0)
            wk_log(WK_WARNING, "%sno class declares a message \"%s\"", handler->where, handler->message);
        else if (info->message.flags & WK_TO_SERVER && info->message.user != binding)
            wk_log(WK_WARNING, "%s\"%s\" goes to the C code that declares it", handler->where, handler->message);
    }
}

static int send_message(lua_State *lua) {
    lua_settop(lua, 4);
    wk_world *world = wk_lua_host(lua);
    const wk_message_info *info = wk_message_find(wk_sim_classes(world), luaL_checkstring(lua, 1));
    if (!info || info->message.flags & WK_TO_SERVER)
        return luaL_error(lua, "no class declares a message \"%s\" for clients", lua_tostring(lua, 1));
    wk_audience to = {};
    wk_entity *about = nullptr;
    if (!lua_isnil(lua, 2))
        wk_lua_read(lua, 2, wk_lua_find_type(lua, "wk.Audience"), "to", &to);
    wk_lua_read_optional(lua, 3, &wk_lua_entity, "about", &about);
    const void *data = wk_lua_read_message(lua, 4, &info->message, info->defaults);
    lua_pushboolean(lua, wk_send(world, info->message.name, to, about, data));
    return 1;
}

static wk_entity *get(void *world, wk_id id) {
    return wk_get(world, id);
}

static const char *keep_text(void *world, const char *text) {
    return wk_string(world, text);
}

const wk_lua_side wk_lua_server_side = {
    .api = &wk_lua_server_api,
    .functions = (const luaL_Reg[]){{"send", send_message}, {nullptr, nullptr}},
    .limits = {.memory = 256 << 20, .milliseconds = 500},
    .get = get,
    .keep_text = keep_text,
};
