#include "modtest/runner.h"

#include "base/text.h"
#include "modtest/rig.h"

#include <stdio.h>

/// The time is that of the engine too, since it runs inside the test's calls.
static const wk_sandbox_limits limits = {.memory = 256 << 20, .milliseconds = 120 * 1000};

typedef struct {
    wk_rig rig;
    const wk_script_file *file;
    wk_buffer text;
    int tests;        // In Lua's registry: a list of {name, function}.
    lua_Integer next; // In that list.
    char name[256];   // Of the test that ran last; "" past the end.
    bool ran;
} suite;

static void load_file(lua_State *lua, suite *job, const char *name, const char *path) {
    wk_error err;
    if (!wk_read_text(path, WK_SCRIPT_MAX_BYTES, &job->text, &err))
        luaL_error(lua, "%s", err.text);
    wk_lua_load(lua, name, job->text.data, job->text.size);
}

static int collect_tests(lua_State *lua) {
    suite *job = lua_touserdata(lua, 1);
    char library[4096], *path = wk_stock_path("mods/sdk/testing.lua");
    wk_set_text(library, sizeof library, path);
    free(path);
    load_file(lua, job, "testing.lua", library);
    wk_lua_push_rig(lua, &job->rig);
    lua_call(lua, 1, 1);
    job->tests = luaL_ref(lua, LUA_REGISTRYINDEX);
    load_file(lua, job, job->file->name, job->file->path);
    lua_call(lua, 0, 0);
    return 0;
}

static int run_next(lua_State *lua) {
    suite *job = lua_touserdata(lua, 1);
    job->name[0] = 0;
    job->ran = false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, job->tests);
    if (lua_rawgeti(lua, -1, ++job->next) != LUA_TTABLE)
        return 0;
    lua_rawgeti(lua, -1, 1);
    wk_set_text(job->name, sizeof job->name, lua_tostring(lua, -1));
    const char *only = wk_option_value(job->rig.arguments, "only");
    job->ran = !only || strstr(job->name, only);
    lua_rawgeti(lua, -2, 2);
    if (job->ran)
        lua_call(lua, 0, 0);
    return 0;
}

static void record(wk_test_totals *totals, const suite *job, const wk_error *failure) {
    printf("%s %s: %s\n", failure ? "FAIL" : "ok  ", job->file->name, job->name);
    if (failure)
        printf("     %s\n", failure->text);
    (*(failure ? &totals->failed : &totals->passed))++;
}

static void run_file(suite *job, wk_test_totals *totals) {
    wk_sandbox *sandbox = wk_sandbox_create(limits);
    wk_error err;
    if (!wk_sandbox_call(sandbox, collect_tests, job, &err)) {
        wk_set_text(job->name, sizeof job->name, "loading");
        record(totals, job, &err);
    } else {
        do {
            wk_sandbox_renew(sandbox);
            const bool passed = wk_sandbox_call(sandbox, run_next, job, &err);
            wk_rig_stop(&job->rig);
            if (job->ran)
                record(totals, job, passed ? nullptr : &err);
        } while (job->name[0]);
    }
    wk_sandbox_destroy(sandbox);
    wk_buffer_free(&job->text);
}

bool wk_run_mod_tests(const wk_mod_folder *folder, const wk_arguments *arguments, wk_test_totals *totals,
                      wk_error *err) {
    wk_script_files files = {};
    wk_mod_add_scripts(folder, "tests", &files);
    WK_EACH (file, files)
        run_file(&(suite){.rig = {.folder = folder, .arguments = arguments}, .file = file}, totals);
    wk_script_files_free(&files);
    return totals->passed + totals->failed > 0 ||
           wk_fail(err, WK_IN_FILE(folder->path), "found no test to run; they are the test(...) calls in tests/*.lua");
}
