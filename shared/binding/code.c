#include "binding/code.h"

#include "base/json.h"

bool wk_mod_code_load(wk_mod_code *code, const wk_mod_folder *folder, const wk_lua_side *side,
                      const wk_script_files *scripts, wk_error *err) {
    *code = (wk_mod_code){};
    if (folder->path && !wk_library_open(&code->library, folder, err))
        return false;
    wk_script_files own = folder->path && !scripts ? wk_mod_scripts(folder, side->api->side) : (wk_script_files){};
    if (!scripts)
        scripts = &own;
    const bool ok = scripts->count == 0 || (code->binding = wk_binding_create(side, scripts, err));
    wk_script_files_free(&own);
    if (!ok)
        wk_mod_code_free(code);
    return ok;
}

void wk_mod_code_free(wk_mod_code *code) {
    wk_library_close(&code->library);
    wk_binding_destroy(code->binding);
    code->binding = nullptr;
}

void wk_mod_code_describe(const wk_mod_code *code, const wk_mod_folder *folder, int loads, wk_buffer *answer) {
    const json_int_t errors = code->binding ? (json_int_t)code->binding->failures : 0;
    wk_print_json(answer, json_pack("{s:s?, s:i, s:I}", "name", folder->name, "loads", loads, "errors", errors));
}
