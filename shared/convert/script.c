#include "convert/script.h"

#include "base/text.h"

typedef enum { SCRIPT_RAN, SCRIPT_FAILED, SCRIPT_UNKNOWN } script_outcome;

static wk_script_state *state_of(wk_script_run *run) {
    return (wk_script_state *)run;
}

static uint32_t *make_texture(wk_script_run *run, uint32_t width, uint32_t height) {
    if (!wk_image_check_size(width, height, WK_NOWHERE, nullptr))
        return nullptr;
    wk_image_free(state_of(run)->texture);
    state_of(run)->texture = wk_image_new(width, height);
    return state_of(run)->texture->pixels;
}

/// Returns the index of the first record with these bytes, which is `index` if there was none.
static uint32_t first_with(wk_m3d *model, const void *record, size_t size, size_t index) {
    char key[2 * sizeof(wk_m3d_vertex) + 1] = "";
    for (size_t i = 0; i < 2 * size; i++)
        key[i] = (char)('a' + (((const uint8_t *)record)[i / 2] >> i % 2 * 4 & 15));
    wk_table_entry *entry = wk_table_insert(&model->known, key);
    if (!entry->number)
        entry->number = index + 1;
    return (uint32_t)entry->number - 1;
}

/// Lets a script reuse what the file stored.
static void learn_stored(wk_m3d *model) {
    for (size_t *i = &model->known_vertices; *i < model->vertices.count; ++*i)
        first_with(model, &model->vertices.items[*i], sizeof(wk_m3d_vertex), *i);
    for (size_t *i = &model->known_uvs; *i < model->uvs.count; ++*i)
        first_with(model, &model->uvs.items[*i], sizeof(wk_m3d_uv), *i);
}

static bool is_unit(float coordinate) {
    return fabsf(coordinate) <= 1;
}

// Adding zero turns -0 into 0, so that the two match.
static uint32_t get_vertex(wk_script_run *run, uint32_t color, float x, float y, float z, float w) {
    wk_m3d *model = state_of(run)->model;
    if (!is_unit(x) || !is_unit(y) || !is_unit(z) || !is_unit(w) || model->vertices.count >= WK_M3D_MAX_VERTICES)
        return WK_NO_INDEX;
    const wk_m3d_vertex vertex = {{x + 0.0f, y + 0.0f, z + 0.0f, w + 0.0f}, color, state_of(run)->skin};
    const uint32_t index = first_with(model, &vertex, sizeof vertex, model->vertices.count);
    if (index == model->vertices.count)
        WK_PUSH(model->vertices, vertex);
    model->known_vertices = model->vertices.count;
    return index;
}

static uint32_t get_uv(wk_script_run *run, float u, float v) {
    wk_m3d *model = state_of(run)->model;
    if (!is_unit(u) || !is_unit(v) || model->uvs.count >= WK_M3D_MAX_VERTICES)
        return WK_NO_INDEX;
    const wk_m3d_uv uv = {u + 0.0f, v + 0.0f};
    const uint32_t index = first_with(model, &uv, sizeof uv, model->uvs.count);
    if (index == model->uvs.count)
        WK_PUSH(model->uvs, uv);
    model->known_uvs = model->uvs.count;
    return index;
}

static uint32_t use_material(wk_script_run *run, const char *name) {
    return state_of(run)->material = wk_m3d_find_material(state_of(run)->model, name);
}

static void add_triangle(wk_script_run *run, const wk_script_corner corners[3]) {
    wk_m3d_add_face(state_of(run)->model, state_of(run)->material, corners);
}

static const wk_interpreter *mod_interpreter(wk_import *import, const wk_source *script) {
    import->facts.scripted = true;
    for (const wk_interpreter *each = import->interpreters; each && each->run; each++)
        if ((each->extension && wk_ends_with(script->name, each->extension)) ||
            (each->magic && wk_source_starts_with(script, each->magic)))
            return each;
    return nullptr;
}

/// Gives the texture, if the script made one. A script that fails leaves no triangles.
static script_outcome run_script(wk_m3d *model, const wk_source *script, wk_image **texture) {
    wk_import *import = model->import;
    const wk_interpreter *interpreter = mod_interpreter(import, script);
    if (!interpreter && !wk_ends_with(script->name, ".lua") && !wk_source_starts_with(script, "\x1bLua"))
        return SCRIPT_UNKNOWN;
    learn_stored(model);
    const size_t faces = model->faces.count;
    wk_script_state state = {
        {script->name, script->data, script->size, make_texture, get_vertex, get_uv, use_material, add_triangle},
        model,
        nullptr,
        WK_NO_INDEX,
        WK_NO_INDEX};
    const char *cause = interpreter ? interpreter->run(&state.calls) : nullptr;
    if (cause ? wk_fail(import->err, WK_IN_FILE(script->name), "%s", cause)
              : interpreter || wk_run_lua(&state, import->err)) {
        *texture = state.texture;
        return SCRIPT_RAN;
    }
    wk_image_free(state.texture);
    model->faces.count = faces;
    return SCRIPT_FAILED;
}

/// Ends the error with the name that Model 3D gives to its kind.
static bool fail_with_code(wk_import *import, const char *code) {
    return wk_fail(import->err, WK_NOWHERE, "%s (%s)", import->err->text, code);
}

static void explain_no_result(wk_import *import, const wk_source *script, script_outcome outcome, const char *wanted) {
    if (outcome == SCRIPT_UNKNOWN)
        wk_fail(import->err, WK_IN_FILE(script->name),
                "not in a supported format, and no interpreter takes it as a script");
    else if (outcome == SCRIPT_RAN)
        wk_fail(import->err, WK_IN_FILE(script->name), "the script made no %s", wanted);
    fail_with_code(import, "UNKIMG");
}

wk_image *wk_run_texture_script(wk_import *import, const wk_source *script) {
    // Its own scratch import keeps it from changing the model that the texture is for.
    wk_import scratch = {.job = import->job,
                         .file = *script,
                         .err = import->err,
                         .interpreters = import->interpreters,
                         .out_of_time = import->out_of_time};
    wk_m3d model = wk_m3d_start(&scratch);
    wk_image *texture = nullptr;
    const script_outcome outcome = run_script(&model, script, &texture);
    wk_m3d_finish(&model, false);
    wk_builder_free(&scratch.model);
    wk_arena_free(&scratch.arena);
    import->out_of_time = scratch.out_of_time;
    import->facts.scripted = true;
    if (!texture)
        explain_no_result(import, script, outcome, "pixels");
    return texture;
}

bool wk_run_surface_script(wk_m3d *model, const wk_source *script) {
    wk_image *texture = nullptr;
    const script_outcome outcome = run_script(model, script, &texture);
    wk_image_free(texture);
    if (outcome == SCRIPT_UNKNOWN)
        return wk_fail(model->import->err, WK_IN_FILE(script->name), "no interpreter takes this script (UNIMPL)");
    return outcome == SCRIPT_RAN || fail_with_code(model->import, "UNKIMG");
}

bool wk_read_script(wk_import *import) {
    wk_m3d model = wk_m3d_start(import);
    const script_outcome outcome = run_script(&model, &import->file, &import->image);
    const bool has_surface = !import->image && model.faces.count > 0;
    if (!import->image && !has_surface)
        explain_no_result(import, &import->file, outcome, "texture and no triangles");
    return wk_m3d_finish(&model, has_surface) || import->image;
}
