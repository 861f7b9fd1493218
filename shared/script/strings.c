// The string functions that take patterns, on a matcher that the time budget can stop.
#include "script/guards.h"
#include "script/pattern.h"

#include <string.h>

typedef struct {
    const char *start, *end;
} span;

static void start_matcher(wk_matcher *m, lua_State *lua, int text_index, int pattern_index) {
    size_t size = 0;
    m->lua = lua;
    m->text = luaL_checklstring(lua, text_index, &size);
    m->text_end = m->text + size;
    m->pattern = luaL_checklstring(lua, pattern_index, &size);
    m->pattern_end = m->pattern + size;
    m->capture_count = 0;
}

static bool take_anchor(wk_matcher *m) {
    const bool anchored = *m->pattern == '^';
    m->pattern += anchored;
    return anchored;
}

/// Where the optional third argument says to start: at most one past the terminator.
static const char *start_argument(const wk_matcher *m) {
    const lua_Integer size = m->text_end - m->text, position = luaL_optinteger(m->lua, 3, 1);
    if (position > 0)
        return m->text + (position - 1 > size ? size + 1 : position - 1);
    return position == 0 || position < -size ? m->text : m->text_end + position;
}

/// The first match from `at` on that does not end at `last_end`. Its `end` is nullptr if there is none.
static span search(wk_matcher *m, const char *at, bool anchored, const char *last_end) {
    for (; at <= m->text_end; at++) {
        const char *end = wk_match_at(m, at);
        if (end && end != last_end)
            return (span){at, end};
        if (anchored)
            break;
    }
    return (span){};
}

/// A pattern with no captures gives the whole match as its first.
static void push_capture(const wk_matcher *m, int index, span whole) {
    if (index > 0 && index >= m->capture_count)
        luaL_error(m->lua, "invalid capture index %%%d in replacement string", index + 1);
    const wk_capture capture = m->capture_count ? m->captures[index] : (wk_capture){whole.start, whole.end};
    if (!capture.end)
        luaL_error(m->lua, "unfinished capture");
    else if (capture.is_position)
        lua_pushinteger(m->lua, capture.start - m->text + 1);
    else
        lua_pushlstring(m->lua, capture.start, capture.end - capture.start);
}

static int push_captures(const wk_matcher *m, span whole) {
    const int count = m->capture_count ? m->capture_count : 1;
    luaL_checkstack(m->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(m, i, whole);
    return count;
}

static int no_match(lua_State *lua) {
    lua_pushnil(lua);
    return 1;
}

static bool is_plain(const wk_matcher *m) {
    static const char special[] = "^$*+?.([%-";
    for (const char *c = m->pattern; c < m->pattern_end; c++)
        if (memchr(special, *c, sizeof special - 1))
            return false;
    return true;
}

static int find(lua_State *lua) {
    wk_matcher m;
    start_matcher(&m, lua, 1, 2);
    const char *at = start_argument(&m);
    span found = {};
    if (!lua_toboolean(lua, 4) && !is_plain(&m))
        found = search(&m, at, take_anchor(&m), nullptr);
    else if (at <= m.text_end && (found.start = memmem(at, m.text_end - at, m.pattern, m.pattern_end - m.pattern)))
        found.end = found.start + (m.pattern_end - m.pattern);
    if (!found.end)
        return no_match(lua);
    lua_pushinteger(lua, found.start - m.text + 1);
    lua_pushinteger(lua, found.end - m.text);
    return 2 + (m.capture_count ? push_captures(&m, found) : 0);
}

static int match(lua_State *lua) {
    wk_matcher m;
    start_matcher(&m, lua, 1, 2);
    const span found = search(&m, start_argument(&m), take_anchor(&m), nullptr);
    return found.end ? push_captures(&m, found) : no_match(lua);
}

typedef struct {
    const char *at, *last_end;
} progress;

/// Upvalues: the text, the pattern and a `progress`.
static int next_match(lua_State *lua) {
    wk_matcher m;
    start_matcher(&m, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    progress *state = lua_touserdata(lua, lua_upvalueindex(3));
    const span found = search(&m, state->at, false, state->last_end);
    if (!found.end)
        return 0;
    *state = (progress){found.end, found.end};
    return push_captures(&m, found);
}

static int each_match(lua_State *lua) {
    wk_matcher m;
    start_matcher(&m, lua, 1, 2);
    const char *at = start_argument(&m);
    lua_settop(lua, 2);
    *(progress *)lua_newuserdatauv(lua, sizeof(progress), 0) = (progress){.at = at};
    lua_pushcclosure(lua, next_match, 3);
    return 1;
}

static void add_template(const wk_matcher *m, luaL_Buffer *result, span whole) {
    size_t size = 0;
    const char *template = lua_tolstring(m->lua, 3, &size);
    for (const char *c = template; c < template + size; c++) {
        wk_lua_check_time(m->lua);
        if (*c != '%' || *++c == '%') {
            luaL_addchar(result, *c);
        } else if (*c == '0') {
            luaL_addlstring(result, whole.start, whole.end - whole.start);
        } else if (*c >= '1' && *c <= '9') {
            push_capture(m, *c - '1', whole);
            luaL_addvalue(result);
        } else {
            luaL_error(m->lua, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_looked_up(const wk_matcher *m, luaL_Buffer *result, span whole) {
    lua_State *lua = m->lua;
    if (lua_istable(lua, 3)) {
        push_capture(m, 0, whole);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(m, whole), 1);
    }
    if (lua_isstring(lua, -1)) {
        luaL_addvalue(result);
    } else if (lua_toboolean(lua, -1)) {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    } else {
        lua_pop(lua, 1);
        luaL_addlstring(result, whole.start, whole.end - whole.start);
    }
}

static int substitute(lua_State *lua) {
    wk_matcher m;
    start_matcher(&m, lua, 1, 2);
    const bool is_template = lua_isstring(lua, 3), anchored = take_anchor(&m);
    luaL_argexpected(lua, is_template || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3, "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *at = m.text;
    lua_Integer count = 0;
    for (; count < most && !(anchored && count > 0); count++) {
        wk_lua_check_time(lua);
        const span found = search(&m, at, anchored, count > 0 ? at : nullptr);
        if (!found.end)
            break;
        luaL_addlstring(&result, at, found.start - at);
        (is_template ? add_template : add_looked_up)(&m, &result, found);
        at = found.end;
    }
    luaL_addlstring(&result, at, m.text_end - at);
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

/// Repeating nothing takes no memory, so only this stops it from taking for ever.
static int repeat(lua_State *lua) {
    size_t size = 0, separator_size = 0;
    luaL_checklstring(lua, 1, &size);
    const lua_Integer count = luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &separator_size);
    wk_lua_check_room(lua, (double)count * (double)(size + separator_size));
    if (size + separator_size > 0)
        return wk_lua_call_original(lua);
    lua_pushliteral(lua, "");
    return 1;
}

void wk_lua_guard_strings(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"find", find}, {"match", match}, {"gmatch", each_match}, {"gsub", substitute}, {nullptr, nullptr}};
    luaL_setfuncs(lua, functions, 0);
    wk_lua_guard(lua, "rep", repeat);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
}
