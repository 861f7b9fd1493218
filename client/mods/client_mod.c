#include "client_mod/client_mod.h"

#include "app/client.h"
#include "binding/code.h"
#include "client_mod/lua_hooks.h"

/// One loading of the code.
typedef struct {
    wk_mod_code code;
    wk_client_hooks scripts;
} generation;

struct wk_client_mod {
    wk_client *client;
    wk_mod_folder folder;
    wk_mod_watch watch;
    wk_script_files sent; ///< By the server.
    generation *current;
    int loads;
};

static void replace(wk_client_mod *mod, generation *loaded) {
    const wk_client_hooks *parts[2] = {};
    size_t count = 0;
    if (loaded && loaded->code.library.mod && loaded->code.library.mod->client)
        parts[count++] = loaded->code.library.mod->client;
    if (loaded && loaded->code.binding) {
        loaded->scripts = wk_lua_client_hooks(loaded->code.binding);
        parts[count++] = &loaded->scripts;
    }
    wk_client_set_mods(mod->client, parts, count);
    if (mod->current)
        wk_mod_code_free(&mod->current->code);
    free(mod->current);
    mod->current = loaded;
}

static bool load(wk_client_mod *mod, wk_error *err) {
    generation *loaded = WK_NEW(generation, 1);
    if (!wk_mod_code_load(&loaded->code, &mod->folder, &wk_lua_client_side, mod->sent.count ? &mod->sent : nullptr,
                          err)) {
        free(loaded);
        return false;
    }
    replace(mod, loaded);
    mod->loads++;
    return true;
}

static void reload(wk_client_mod *mod) {
    wk_error err;
    if (!load(mod, &err))
        wk_log(WK_ERROR, "%s; the old code keeps running", err.text);
}

static bool describe(void *context, const wk_call *call) {
    const wk_client_mod *mod = context;
    wk_mod_code_describe(&mod->current->code, &mod->folder, mod->loads, call->answer);
    return true;
}

wk_client_mod *wk_client_mod_open(wk_client *client, const char *path, wk_error *err) {
    wk_client_mod *mod = WK_NEW(wk_client_mod, 1);
    mod->client = client;
    const bool found = !path || wk_mod_folder_read(&mod->folder, path, err);
    if (path && found)
        mod->watch = wk_mod_watch_start(&mod->folder);
    if (!found || !load(mod, err)) {
        wk_client_mod_close(mod);
        return nullptr;
    }
    wk_console_add(wk_client_console(client), &(wk_console_command)WK_MOD_COMMAND(describe), 1, mod);
    return mod;
}

void wk_client_mod_close(wk_client_mod *mod) {
    if (!mod)
        return;
    replace(mod, nullptr);
    wk_console_remove(wk_client_console(mod->client), mod);
    wk_script_files_free(&mod->sent);
    wk_mod_folder_free(&mod->folder);
    free(mod);
}

const char *wk_client_mod_path(const wk_client_mod *mod) {
    return mod->folder.path;
}

/// Downloads are stored by hash, and the named mod's own files are watched, so paths are enough to compare.
static bool same_files(const wk_script_files *a, const wk_script_files *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->items[i].name, b->items[i].name) == 0 && strcmp(a->items[i].path, b->items[i].path) == 0;
    return same;
}

void wk_client_mod_set_scripts(wk_client_mod *mod, const wk_script_files *scripts) {
    if (same_files(scripts, &mod->sent))
        return;
    wk_script_files_free(&mod->sent);
    WK_EACH (file, *scripts)
        WK_PUSH(mod->sent, (wk_script_file){wk_copy_text(file->name), wk_copy_text(file->path)});
    reload(mod);
}

void wk_client_mod_poll(wk_client_mod *mod, int64_t now) {
    if (mod->folder.path && wk_mod_watch_changed(&mod->watch, &mod->folder, now))
        reload(mod);
}
