// wk.class, wk.message, wk.command, wk.on and wk.hooks.
#include "binding/binding.h"
#include "binding/options.h"
#include "entity/classes.h"

enum { LONGEST_LIST = 1024, MOST_HANDLERS = 4096, MOST_HOOKS = 256 };

const char *const wk_hook_names[WK_HOOK_COUNT] = {"start", "stop", "update", "draw", "action", "changed", "answer"};

// Their addresses are the registry keys of two metatables.
static const char message_key[] = "a message", command_key[] = "a command";

/// The list part of a table of options, sorted by kind. Each array ends with a zeroed item.
typedef struct {
    wk_field *fields;
    size_t size; // Of the struct that the fields make.
    const wk_message **messages;
    wk_class_command *commands;
} contents;

static void add_field(contents *list, size_t index, wk_field field) {
    if (!(field.flags & WK_OVERRIDE))
        field.offset = wk_place_field(&list->size, field.type);
    list->fields[index] = field;
}

/// In a class, a field with a built-in's name and type adjusts the built-in one.
static wk_field in_class(const wk_field *field) {
    const wk_field *builtin = wk_field_find(wk_builtin_fields, field->name);
    wk_field row = *field;
    row.flags |= builtin && builtin->type == field->type ? WK_OVERRIDE : 0;
    return row;
}

static contents read_contents(lua_State *lua, int table, const char *what, bool is_class) {
    const lua_Unsigned count = lua_rawlen(lua, table);
    if (count > LONGEST_LIST)
        luaL_error(lua, "%s: there may be at most %d items in its list", what, LONGEST_LIST);
    contents list = {.fields = wk_lua_keep(lua, count + 1, sizeof(wk_field)),
                     .messages = wk_lua_keep(lua, count + 1, sizeof(wk_message *)),
                     .commands = wk_lua_keep(lua, count + 1, sizeof(wk_class_command))};
    size_t fields = 0, messages = 0, commands = 0;
    for (int i = 1; i <= (int)count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, table, i);
        const void *item = nullptr;
        if ((item = wk_lua_to_field(lua, -1)))
            add_field(&list, fields++, is_class ? in_class(item) : *(const wk_field *)item);
        else if ((item = wk_lua_test(lua, -1, message_key)))
            list.messages[messages++] = memcpy(wk_lua_keep(lua, 1, sizeof(wk_message)), item, sizeof(wk_message));
        else if ((item = wk_lua_test(lua, -1, command_key)))
            list.commands[commands++] = *(const wk_class_command *)item;
        else
            luaL_error(lua, "%s: item %d is %s, not a field, message or command", what, i, luaL_typename(lua, -1));
    }
    return list;
}

/// Takes the arguments (name, options or nil), leaving a table at index 2.
static const char *begin_declaration(lua_State *lua, const char *what, const char *const *known) {
    lua_settop(lua, 2);
    const char *name = wk_lua_keep_name(lua, 1, what);
    if (lua_isnil(lua, 2)) {
        lua_newtable(lua);
        lua_replace(lua, 2);
    }
    wk_lua_check_options(lua, 2, name, known);
    return name;
}

static int declare_message(lua_State *lua) {
    static const char *const known[] = {"help", "flags", "rate", nullptr};
    wk_message message = {.name = begin_declaration(lua, "the message's name", known)};
    const contents list = read_contents(lua, 2, message.name, false);
    if (list.messages[0] || list.commands[0].name)
        luaL_error(lua, "%s: a message holds only fields", message.name);
    message.fields = list.fields;
    message.size = list.size;
    wk_lua_option(lua, 2, "help", &wk_lua_string, &message.help);
    wk_lua_option(lua, 2, "flags", &wk_lua_unsigned, &message.flags);
    wk_lua_option(lua, 2, "rate", &wk_lua_float, &message.rate);
    *(wk_message *)wk_lua_new(lua, sizeof message, message_key) = message;
    return 1;
}

static int keep_function(lua_State *lua, int index) {
    luaL_checktype(lua, index, LUA_TFUNCTION);
    lua_pushvalue(lua, index);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static int declare_command(lua_State *lua) {
    lua_settop(lua, 3);
    wk_lua_command *user = wk_lua_keep(lua, 1, sizeof *user);
    *user = (wk_lua_command){wk_binding_of(lua), keep_function(lua, 3)};
    const wk_class_command command = {.name = wk_lua_keep_name(lua, 1, "the command's name"),
                                      .help = wk_lua_keep_text(lua, 2, "the command's help"),
                                      .user = user};
    *(wk_class_command *)wk_lua_new(lua, sizeof command, command_key) = command;
    return 1;
}

/// Pushes a new table and returns its place in the registry.
static int push_kept_table(lua_State *lua) {
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

static int declare_class(lua_State *lua) {
    static const char *const known[] = {"extends", "help", "flags", "scope", "mins", "maxs", "color", nullptr};
    wk_binding *binding = wk_binding_of(lua);
    const char *name = begin_declaration(lua, "the class's name", known);
    const contents list = read_contents(lua, 2, name, true);
    wk_lua_class *declared = wk_lua_keep(lua, 1, sizeof *declared);
    wk_class *cls = &declared->cls;
    *cls = (wk_class){.name = name,
                      .size = list.size,
                      .fields = list.fields,
                      .messages = list.messages,
                      .commands = list.commands,
                      .user = declared};
    wk_lua_option(lua, 2, "extends", &wk_lua_string, &cls->extends);
    wk_lua_option(lua, 2, "help", &wk_lua_string, &cls->help);
    wk_lua_option(lua, 2, "flags", &wk_lua_unsigned, &cls->flags);
    wk_lua_option(lua, 2, "scope", wk_lua_find_type(lua, "wk.Scope"), &cls->scope);
    wk_lua_option(lua, 2, "mins", &wk_lua_vec3, &cls->mins);
    wk_lua_option(lua, 2, "maxs", &wk_lua_vec3, &cls->maxs);
    wk_lua_option(lua, 2, "color", &wk_lua_color, &cls->color);
    if (wk_table_find(&binding->declared.by_name, name))
        luaL_error(lua, "class %s is declared twice", name);
    if (binding->declared.classes.count == WK_MAX_CLASSES)
        luaL_error(lua, "there may be at most %d classes", WK_MAX_CLASSES);
    declared->binding = binding;
    declared->table = push_kept_table(lua);
    wk_table_insert(&binding->declared.by_name, name)->pointer = declared;
    WK_PUSH(binding->declared.classes, declared);
    return 1;
}

static int add_handler(lua_State *lua) {
    wk_declarations *declared = &wk_binding_of(lua)->declared;
    lua_settop(lua, 2);
    const char *message = wk_lua_keep_name(lua, 1, "the message's name");
    if (declared->handlers.count == MOST_HANDLERS)
        luaL_error(lua, "there may be at most %d handlers", MOST_HANDLERS);
    luaL_where(lua, 1);
    const char *where = wk_lua_keep_text(lua, -1, "the script's name");
    WK_PUSH(declared->handlers, (wk_lua_handler){message, where, keep_function(lua, 2)});
    return 0;
}

static int add_hooks(lua_State *lua) {
    wk_declarations *declared = &wk_binding_of(lua)->declared;
    if (declared->finished || declared->hooks.count == MOST_HOOKS)
        luaL_error(lua, "make hooks while the script loads, and at most %d tables of them", MOST_HOOKS);
    WK_PUSH(declared->hooks, (wk_lua_hooks){.table = push_kept_table(lua)});
    return 1;
}

void wk_lua_open_declarations(lua_State *lua) {
    static const luaL_Reg functions[] = {{"class", declare_class},     {"message", declare_message},
                                         {"command", declare_command}, {"on", add_handler},
                                         {"hooks", add_hooks},         {nullptr, nullptr}};
    wk_binding_of(lua)->declared.by_name.ignore_case = true;
    wk_lua_new_metatable(lua, message_key, message_key);
    wk_lua_new_metatable(lua, command_key, command_key);
    lua_pop(lua, 2);
    luaL_setfuncs(lua, functions, 0);
    wk_lua_open_fields(lua);
}

static int keep_method(lua_State *lua, int table, const char *owner, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, table);
    const int type = lua_getfield(lua, -1, name);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
        luaL_error(lua, "%s.%s must be a function, not a %s", owner, name, lua_typename(lua, type));
    lua_remove(lua, -2);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

void wk_lua_finish_declarations(lua_State *lua) {
    wk_binding *binding = wk_binding_of(lua);
    const wk_lua_callback *callbacks = binding->side->api->callbacks;
    binding->declared.finished = true;
    WK_EACH (item, binding->declared.classes) {
        wk_lua_class *declared = *item;
        for (size_t i = 0; i < WK_LUA_MAX_CALLBACKS && callbacks[i].name; i++)
            declared->callbacks[i] = keep_method(lua, declared->table, declared->cls.name, callbacks[i].name);
        declared->tick = keep_method(lua, declared->table, declared->cls.name, "tick");
        declared->draw = keep_method(lua, declared->table, declared->cls.name, "draw");
        declared->changed = keep_method(lua, declared->table, declared->cls.name, "changed");
    }
    WK_EACH (hooks, binding->declared.hooks)
        for (size_t i = 0; i < WK_HOOK_COUNT; i++)
            hooks->functions[i] = keep_method(lua, hooks->table, "hooks", wk_hook_names[i]);
}

void wk_declarations_free(wk_declarations *declared) {
    WK_RELEASE(declared->classes);
    WK_RELEASE(declared->handlers);
    WK_RELEASE(declared->hooks);
    wk_table_free(&declared->by_name);
}
