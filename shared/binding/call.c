// Calling a script's function so that, whatever it does, the game goes on.
#include "binding/binding.h"

enum { MOST_ERRORS_REMEMBERED = 1000 };

// Its address is the registry key of the set of functions that overran the time budget.
static const char stopped_key;

typedef struct {
    wk_binding *binding;
    const wk_lua_call *call;
    size_t next; // In `each`.
    wk_lua_answer answer;
} progress;

static bool is_stopped(lua_State *lua, int function) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &stopped_key);
    lua_pushvalue(lua, function);
    const bool stopped = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return stopped;
}

static int stop_function(lua_State *lua) {
    const progress *job = lua_touserdata(lua, 1);
    if (!job->binding->any_stopped) {
        lua_newtable(lua);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &stopped_key);
        job->binding->any_stopped = true;
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &stopped_key);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, job->call->function);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    return 0;
}

static int run(lua_State *lua) {
    progress *job = lua_touserdata(lua, 1);
    const wk_lua_call *call = job->call;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function);
    if (job->binding->any_stopped && is_stopped(lua, 2))
        return 0;
    int count = 0;
    for (; call->arguments && call->arguments[count].type; count++)
        wk_lua_push(lua, call->arguments[count].type, call->arguments[count].value);
    if (call->each.count) {
        wk_lua_call_for_each(lua, 2, call->each, call->skip, &job->next);
        return 0;
    }
    lua_call(lua, count, 1);
    job->answer = lua_isnil(lua, -1) ? WK_LUA_NO_ANSWER : lua_toboolean(lua, -1) ? WK_LUA_YES : WK_LUA_NO;
    if (call->text && lua_isstring(lua, -1))
        wk_print(call->text, "%s", lua_tostring(lua, -1));
    return 0;
}

static void print_entity(wk_buffer *text, const wk_entity *entity) {
    wk_print(text, " of %s %u", entity->cls->name, entity->id.bits);
    if (entity->targetname && *entity->targetname)
        wk_print(text, " \"%.64s\"", entity->targetname);
    if (entity->map_line > 0)
        wk_print(text, " from map line %d", entity->map_line);
}

/// A fault in `tick` recurs many times a second, so one from the same line is logged the 1st, 10th, 100th... time.
static void log_failure(wk_binding *binding, const wk_error *err, const char *purpose, const wk_entity *entity) {
    binding->failures++;
    if (binding->logged.count == MOST_ERRORS_REMEMBERED)
        wk_table_free(&binding->logged);
    wk_error place = *err;
    char *cause = strstr(place.text, ": ");
    if (cause)
        *cause = 0;
    const size_t count = ++wk_table_insert(&binding->logged, place.text)->number;
    size_t milestone = 1;
    while (milestone < count)
        milestone *= 10;
    if (milestone != count)
        return;
    wk_buffer text = {};
    wk_print(&text, "%s (in %s", err->text, purpose);
    if (entity)
        print_entity(&text, entity);
    if (count > 1)
        wk_print(&text, "; %zu times so far", count);
    if (wk_sandbox_timed_out(binding->sandbox))
        wk_print(&text, "; it is off until the mod is reloaded");
    wk_log(WK_ERROR, "%s)", wk_buffer_text(&text));
    wk_buffer_free(&text);
}

static void begin_visit(wk_binding *binding, const wk_lua_call *call) {
    binding->visit++;
    binding->host = call->host;
    if (binding->moment != call->moment)
        wk_sandbox_renew(binding->sandbox);
    binding->moment = call->moment;
}

wk_lua_answer wk_binding_call(wk_binding *binding, const wk_lua_call *call) {
    wk_sandbox *sandbox = binding->sandbox;
    const bool nested = wk_sandbox_busy(sandbox);
    if (call->function == LUA_REFNIL || (nested && wk_sandbox_timed_out(sandbox)))
        return WK_LUA_NO_ANSWER;
    if (!nested)
        begin_visit(binding, call);
    progress job = {binding, call};
    wk_error err;
    while (!wk_sandbox_call(sandbox, run, &job, &err)) {
        log_failure(binding, &err, call->purpose,
                    job.next < call->each.count ? call->each.items[job.next] : call->about);
        if (wk_sandbox_timed_out(sandbox)) {
            wk_sandbox_call(sandbox, stop_function, &job, nullptr);
            break;
        }
        if (++job.next >= call->each.count)
            break;
    }
    return job.answer;
}
