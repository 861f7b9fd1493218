#include "server_mod/client_scripts.h"

#include "base/hash.h"
#include "base/text.h"
#include "script/sandbox.h"

typedef struct {
    const char *name;
    wk_buffer text;
} source;

static int compile(lua_State *lua) {
    const source *script = lua_touserdata(lua, 1);
    wk_lua_load(lua, script->name, script->text.data, script->text.size);
    return 0;
}

static void use_copy(wk_script_file *file, const wk_buffer *text) {
    const wk_hash hash = wk_hash_of(wk_buffer_text(text), text->size);
    char *name = wk_format("scripts/%s.lua", wk_hash_to_hex(&hash).text), *copy = wk_user_path(WK_USER_CACHE, name);
    wk_buffer present = {};
    // Writing it again would make it look changed to another server that offers it.
    const bool whole = wk_read_file(copy, WK_SCRIPT_MAX_BYTES, &present, nullptr) &&
                       strcmp(wk_buffer_text(&present), wk_buffer_text(text)) == 0;
    const bool usable = whole || wk_write_file(copy, wk_buffer_text(text), text->size, 0, nullptr);
    free(usable ? file->path : copy);
    file->path = usable ? copy : file->path;
    wk_buffer_free(&present);
    free(name);
}

bool wk_freeze_client_scripts(const wk_mod_folder *folder, wk_script_files *scripts, wk_error *err) {
    *scripts = wk_mod_scripts(folder, WK_SIDE_CLIENT);
    wk_sandbox *sandbox = wk_sandbox_create((wk_sandbox_limits){.memory = 128 << 20, .milliseconds = 1000});
    source script = {};
    bool ok = true;
    WK_EACH (file, *scripts) {
        script.name = file->name;
        ok = ok && wk_read_text(file->path, WK_SCRIPT_MAX_BYTES, &script.text, err) &&
             wk_sandbox_call(sandbox, compile, &script, err);
        if (ok)
            use_copy(file, &script.text);
    }
    wk_buffer_free(&script.text);
    wk_sandbox_destroy(sandbox);
    return ok;
}
