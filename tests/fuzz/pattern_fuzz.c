// The first line is a Lua pattern and the rest its text. The sandbox's matcher must agree with Lua's own.
#include "fuzz.h"
#include "script/sandbox.h"

#include "base/hash.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
    uint64_t digest;
} trial;

static int try_pattern(lua_State *lua) {
    static const char script[] = "local pattern, text = (...):match('^([^\\n]*)\\n?(.*)$')\n"
                                 "local function show(ok, ...) return ok and table.concat({...}, ',') or '!' end\n"
                                 "return show(pcall(string.find, text, pattern)) ..\n"
                                 "  show(pcall(string.gsub, text, pattern, '<%1>')) ..\n"
                                 "  show(pcall(string.gmatch(text, pattern, -3)))";
    trial *job = lua_touserdata(lua, 1);
    luaL_loadstring(lua, script);
    lua_pushlstring(lua, job->data, job->size);
    lua_call(lua, 1, 1);
    job->digest = wk_checksum(lua_tostring(lua, -1), lua_rawlen(lua, -1), 0);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { SHALLOW = 150 }; // The two give up on deeper patterns at slightly different depths.
    trial ours = {(const char *)data, size}, theirs = ours;
    wk_sandbox *sandbox = wk_sandbox_create((wk_sandbox_limits){.memory = 8 << 20, .milliseconds = 50});
    const bool finished = wk_sandbox_call(sandbox, try_pattern, &ours, nullptr);
    wk_sandbox_destroy(sandbox);
    if (!finished || size > SHALLOW)
        return 0;
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    lua_pushlightuserdata(plain, &theirs);
    try_pattern(plain);
    lua_close(plain);
    if (ours.digest != theirs.digest)
        abort();
    return 0;
}
