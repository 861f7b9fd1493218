// A standing Lua hook would halve every script's speed. Instead a timer on the thread's processor time samples
// whether a script is running, and sets the hook only once the budget is spent, as the lua program does for Ctrl+C.
#include "script/sandbox.h"

#include "base/clock.h"
#include "base/memory.h"
#include "script/guards.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>
#include <welkin/math.h>

enum { SAMPLE_MILLISECONDS = 10, MOST_LINES = 1000, LONGEST_LINE = 2000 };

struct wk_sandbox {
    lua_State *main;
    void *owner;
    wk_sandbox_limits limits;
    size_t used, next_check;
    bool over_memory;
    int lines; // Logged since the last renewal.

    timer_t timer;
    bool has_timer;
    pthread_t timed_thread;

    // Shared with the signal handler, which runs on the same thread.
    lua_State *volatile running;
    volatile sig_atomic_t depth, spent, expired;
};

static wk_sandbox *sandbox_of(lua_State *lua) {
    return *(wk_sandbox **)lua_getextraspace(lua);
}

void wk_sandbox_set_owner(wk_sandbox *sandbox, void *owner) {
    sandbox->owner = owner;
}

void *wk_lua_owner(lua_State *lua) {
    return sandbox_of(lua)->owner;
}

/// The innermost frame that has a line. False if no script is running.
static bool find_script_frame(lua_State *lua, lua_Debug *frame) {
    for (int level = 0; lua_getstack(lua, level, frame); level++)
        if (lua_getinfo(lua, "Sl", frame) && frame->currentline > 0)
            return true;
    return false;
}

static bool has_position(const char *message) {
    const char *colon = strchr(message, ':');
    const size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    return digits > 0 && colon[1 + digits] == ':';
}

static int add_position(lua_State *lua) {
    if (!lua_isstring(lua, 1))
        lua_pushfstring(lua, "error raised with a %s value", luaL_typename(lua, 1));
    const char *message = lua_tostring(lua, -1);
    lua_Debug frame;
    if (!has_position(message) && find_script_frame(lua, &frame))
        lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, message);
    return 1;
}

static void raise_here(lua_State *lua, const char *format, int limit) {
    lua_pushcfunction(lua, add_position);
    lua_pushfstring(lua, format, limit);
    lua_call(lua, 1, 1);
    lua_error(lua);
}

bool wk_lua_over_budget(lua_State *lua) {
    const wk_sandbox *sandbox = sandbox_of(lua);
    return sandbox->expired || sandbox->used > sandbox->limits.memory;
}

void wk_lua_check_time(lua_State *lua) {
    const wk_sandbox *sandbox = sandbox_of(lua);
    if (sandbox->expired)
        raise_here(lua, "script ran for more than its %d ms", sandbox->limits.milliseconds);
}

void wk_lua_check_room(lua_State *lua, double bytes) {
    const size_t memory = sandbox_of(lua)->limits.memory;
    if (bytes > (double)memory)
        raise_here(lua, "script asked for more than its %d MB of memory", (int)(memory >> 20));
}

// Waiting for a slow terminal or pipe takes no processor time, so the time budget does not stop a flood.
void wk_lua_log(lua_State *lua, wk_severity severity, const char *text) {
    wk_sandbox *sandbox = sandbox_of(lua);
    if (sandbox->lines > MOST_LINES)
        return;
    if (++sandbox->lines <= MOST_LINES) {
        wk_log(severity, "%.*s", LONGEST_LINE, text);
        return;
    }
    luaL_where(lua, 1);
    wk_log(WK_WARNING, "%smore than %d lines at once; the rest are left out", lua_tostring(lua, -1), MOST_LINES);
    lua_pop(lua, 1);
}

/// When time is up the hook stays, so whatever catches the error fails again at its next instruction.
static void enforce_budgets(lua_State *lua, lua_Debug *) {
    wk_sandbox *sandbox = sandbox_of(lua);
    wk_lua_check_time(lua);
    lua_sethook(lua, nullptr, 0, 0);
    if (!sandbox->over_memory)
        return;
    lua_gc(lua, LUA_GCCOLLECT);
    sandbox->over_memory = false;
    // The margin lets a script that is near its budget run without a collection at every step.
    sandbox->next_check = WK_MAX(sandbox->limits.memory, sandbox->used + sandbox->limits.memory / 16);
    if (sandbox->used > sandbox->limits.memory)
        raise_here(lua, "script holds more than its %d MB of memory", (int)(sandbox->limits.memory >> 20));
}

static void interrupt(lua_State *lua) {
    lua_sethook(lua, enforce_budgets, LUA_MASKCOUNT, 1);
}

void wk_lua_set_running(lua_State *lua) {
    wk_sandbox *sandbox = sandbox_of(lua);
    sandbox->running = lua;
    if (sandbox->expired || sandbox->over_memory)
        interrupt(lua);
}

static void take_sample(int, siginfo_t *info, void *) {
    wk_sandbox *sandbox = info->si_code == SI_TIMER ? info->si_value.sival_ptr : nullptr;
    if (!sandbox || sandbox->depth == 0)
        return;
    sandbox->spent += SAMPLE_MILLISECONDS * (1 + info->si_overrun);
    if (sandbox->spent > sandbox->limits.milliseconds) {
        sandbox->expired = true;
        interrupt(sandbox->running);
    }
}

static bool time_this_thread(wk_sandbox *sandbox, wk_error *err) {
    if (sandbox->has_timer && pthread_equal(sandbox->timed_thread, pthread_self()))
        return true;
    if (sandbox->has_timer)
        timer_delete(sandbox->timer);
    const struct sigaction action = {.sa_sigaction = take_sample, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(SIGVTALRM, &action, nullptr);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);

    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, .sigev_value.sival_ptr = sandbox};
    event._sigev_un._tid = gettid();
    sandbox->has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &sandbox->timer) == 0;
    if (!sandbox->has_timer)
        return wk_fail(err, WK_NOWHERE, "cannot time scripts: %s", strerror(errno));
    const struct timespec period = {.tv_nsec = SAMPLE_MILLISECONDS * WK_MILLISECOND};
    timer_settime(sandbox->timer, 0, &(struct itimerspec){.it_interval = period, .it_value = period}, nullptr);
    sandbox->timed_thread = pthread_self();
    return true;
}

/// A refused allocation cannot name its line, so passing the budget only asks the hook to collect and judge.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    wk_sandbox *sandbox = context;
    const size_t held = block ? old_size : 0, others = sandbox->used - held;
    if (size == 0) {
        free(block);
        sandbox->used = others;
        return nullptr;
    }
    if (size > held && size > 2 * sandbox->limits.memory - others)
        return nullptr;
    void *moved = realloc(block, size);
    if (!moved)
        return nullptr;
    sandbox->used = others + size;
    if (size > held && sandbox->used > sandbox->next_check && !sandbox->over_memory && sandbox->depth > 0) {
        sandbox->over_memory = true;
        interrupt(sandbox->running);
    }
    return moved;
}

wk_sandbox *wk_sandbox_create(wk_sandbox_limits limits) {
    wk_sandbox *sandbox = WK_NEW(wk_sandbox, 1);
    sandbox->limits = limits;
    sandbox->next_check = sandbox->limits.memory = WK_MAX(limits.memory, 1u << 20);
    sandbox->running = sandbox->main = lua_newstate(allocate, sandbox);
    if (!sandbox->main)
        abort();
    *(wk_sandbox **)lua_getextraspace(sandbox->main) = sandbox;
    wk_lua_open_library(sandbox->main);
    return sandbox;
}

void wk_sandbox_destroy(wk_sandbox *sandbox) {
    if (!sandbox)
        return;
    if (sandbox->has_timer)
        timer_delete(sandbox->timer);
    lua_close(sandbox->main);
    free(sandbox);
}

void wk_sandbox_renew(wk_sandbox *sandbox) {
    if (sandbox->depth == 0)
        sandbox->spent = sandbox->expired = sandbox->lines = 0;
}

bool wk_sandbox_timed_out(const wk_sandbox *sandbox) {
    return sandbox->expired;
}

bool wk_sandbox_busy(const wk_sandbox *sandbox) {
    return sandbox->depth > 0;
}

bool wk_sandbox_call(wk_sandbox *sandbox, lua_CFunction function, void *argument, wk_error *err) {
    lua_State *lua = sandbox->running;
    if (sandbox->expired)
        wk_sandbox_renew(sandbox);
    if (!time_this_thread(sandbox, err))
        return false;
    if (!lua_checkstack(lua, 3))
        return wk_fail(err, WK_NOWHERE, "scripts are nested too deeply");
    const int top = lua_gettop(lua);
    lua_pushcfunction(lua, add_position);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    sandbox->depth++;
    const int status = lua_pcall(lua, 1, 0, top + 1);
    sandbox->depth--;
    if (status == LUA_ERRMEM)
        wk_fail(err, WK_NOWHERE, "script asked for more than its %zu MB of memory", sandbox->limits.memory >> 20);
    else if (status != LUA_OK)
        wk_fail(err, WK_NOWHERE, "%s", lua_tostring(lua, -1));
    lua_settop(lua, top);
    return status == LUA_OK;
}

void wk_lua_load(lua_State *lua, const char *name, const void *text, size_t size) {
    if (size > WK_SCRIPT_MAX_BYTES)
        luaL_error(lua, "%s: a script may have at most %d bytes", name, (int)WK_SCRIPT_MAX_BYTES);
    if (size > 0 && *(const char *)text == LUA_SIGNATURE[0])
        luaL_error(lua, "%s: compiled Lua is not accepted; use the source", name);
    const size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const char *source = size ? (const char *)text + mark : "";
    if (luaL_loadbufferx(lua, source, size - mark, lua_pushfstring(lua, "@%s", name), "t") != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
}
