#include "server_mod/server_mod.h"

#include "binding/code.h"
#include "server_mod/client_scripts.h"
#include "server_mod/lua_classes.h"
#include "sim/sim.h"

/// One loading of the code.
typedef struct {
    wk_mod_code code;
    wk_mod scripts;
    wk_script_files for_clients;
    const wk_mod *list[3];
    size_t count;
} generation;

struct wk_server_mod {
    const wk_mod *stock;
    wk_mod_folder folder;
    wk_mod_watch watch;
    generation *current;
    int loads;
    wk_world *world;
};

static void unload(generation *loaded) {
    if (!loaded)
        return;
    free((void *)loaded->scripts.classes);
    wk_mod_code_free(&loaded->code);
    wk_script_files_free(&loaded->for_clients);
    free(loaded);
}

static generation *load(const wk_server_mod *mod, wk_error *err) {
    generation *loaded = WK_NEW(generation, 1);
    if (!wk_mod_code_load(&loaded->code, &mod->folder, &wk_lua_server_side, nullptr, err) ||
        (mod->folder.path && !wk_freeze_client_scripts(&mod->folder, &loaded->for_clients, err))) {
        unload(loaded);
        return nullptr;
    }
    loaded->list[loaded->count++] = mod->stock;
    if (loaded->code.library.mod)
        loaded->list[loaded->count++] = loaded->code.library.mod;
    if (loaded->code.binding) {
        loaded->scripts = (wk_mod){.abi = WK_ABI_VERSION, .classes = wk_lua_install_classes(loaded->code.binding)};
        loaded->list[loaded->count++] = &loaded->scripts;
    }
    return loaded;
}

wk_server_mod *wk_server_mod_open(const char *path, const wk_mod *stock, wk_error *err) {
    wk_server_mod *mod = WK_NEW(wk_server_mod, 1);
    mod->stock = stock;
    mod->loads = 1;
    const bool found = !path || wk_mod_folder_read(&mod->folder, path, err);
    if (path && found)
        mod->watch = wk_mod_watch_start(&mod->folder);
    if (found && (mod->current = load(mod, err)))
        return mod;
    wk_server_mod_close(mod);
    return nullptr;
}

void wk_server_mod_close(wk_server_mod *mod) {
    if (!mod)
        return;
    unload(mod->current);
    wk_mod_folder_free(&mod->folder);
    free(mod);
}

const wk_mod *const *wk_server_mod_list(const wk_server_mod *mod, size_t *count) {
    *count = mod->current->count;
    return mod->current->list;
}

const wk_mod_folder *wk_server_mod_folder(const wk_server_mod *mod) {
    return mod->folder.path ? &mod->folder : nullptr;
}

const wk_script_files *wk_server_mod_client_scripts(const wk_server_mod *mod) {
    return &mod->current->for_clients;
}

static bool describe(void *context, const wk_call *call) {
    const wk_server_mod *mod = context;
    wk_mod_code_describe(&mod->current->code, &mod->folder, mod->loads, call->answer);
    return true;
}

static void check_scripts(const wk_server_mod *mod) {
    if (mod->world && mod->current->code.binding)
        wk_lua_check_handlers(mod->current->code.binding, mod->world);
}

void wk_server_mod_attach(wk_server_mod *mod, wk_world *world, wk_console *console) {
    mod->world = world;
    check_scripts(mod);
    if (console)
        wk_console_add(console, &(wk_console_command)WK_MOD_COMMAND(describe), 1, mod);
}

bool wk_server_mod_poll(wk_server_mod *mod, int64_t now) {
    if (!mod->folder.path || !wk_mod_watch_changed(&mod->watch, &mod->folder, now))
        return false;
    wk_error err;
    generation *loaded = load(mod, &err);
    if (!loaded || !wk_sim_set_mods(mod->world, loaded->list, loaded->count, &err)) {
        wk_log(WK_ERROR, "%s; the old code keeps running", err.text);
        unload(loaded);
        return false;
    }
    unload(mod->current);
    mod->current = loaded;
    mod->loads++;
    check_scripts(mod);
    wk_log(WK_INFO, "reloaded mod %s", mod->folder.name);
    return true;
}
