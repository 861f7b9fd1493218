#include "convert/m3d.h"

#include "base/text.h"
#include "convert/script.h"

static const uint32_t COLOR_BITS = 0x00ffffff;

wk_m3d wk_m3d_start(wk_import *import) {
    return (wk_m3d){.import = import, .scale = 1};
}

bool wk_m3d_add_material(wk_m3d *model, const char *name) {
    if (model->stated_colors.count >= WK_MAX_MATERIALS - 1)
        return false;
    const wk_model_material material = wk_material_named(name);
    wk_table_insert(&model->materials, name)->number = wk_builder_add_material(&model->import->model, &material) + 1;
    WK_PUSH(model->stated_colors, 0);
    return true;
}

uint32_t wk_m3d_find_material(const wk_m3d *model, const char *name) {
    const wk_table_entry *entry = wk_table_find(&model->materials, name);
    return entry ? (uint32_t)entry->number - 1 : WK_NO_INDEX;
}

static wk_model_material *last_material(wk_m3d *model) {
    return &model->import->model.materials.items[model->stated_colors.count - 1];
}

void wk_m3d_set_color(wk_m3d *model, int property, uint32_t color) {
    wk_model_material *material = last_material(model);
    if (property == WK_M3D_KD) {
        model->stated_colors.items[model->stated_colors.count - 1] = color;
        if (material->diffuse == WK_MODEL_NONE)
            material->color &= color | ~COLOR_BITS;
    } else if (property == WK_M3D_KE && (color & COLOR_BITS)) {
        material->glow = color & COLOR_BITS;
    }
}

void wk_m3d_set_number(wk_m3d *model, int property, float number) {
    if (property == WK_M3D_D && number > 0 && number < 1) {
        last_material(model)->alpha = WK_ALPHA_BLEND;
        last_material(model)->color &= wk_rgba_from_floats(1, 1, 1, number);
    }
}

/// Inlined first, then the name as a PNG, as it is and as a Lua script. The format counts no file as no error.
static int32_t load_texture(wk_m3d *model, const char *name) {
    wk_import *import = model->import;
    const wk_source *inlined = wk_table_get(&model->assets, name);
    if (inlined)
        return wk_import_texture(import, inlined);
    static const char *const extensions[] = {".png", "", ".lua"};
    int32_t texture = WK_MODEL_NONE;
    for (size_t i = 0; i < WK_COUNT(extensions) && texture == WK_MODEL_NONE; i++) {
        char *file = wk_format("%s%s", name, extensions[i]);
        if (wk_import_probe(import, file))
            texture = wk_builder_add_reference(&import->model, file);
        free(file);
    }
    if (texture == WK_MODEL_NONE)
        wk_import_warn(import, "drawn without the texture \"%s\", which is missing", name);
    return texture;
}

static int32_t texture_named(wk_m3d *model, const char *name) {
    if (!wk_table_find(&model->textures, name)) {
        const int32_t texture = load_texture(model, name);
        wk_table_insert(&model->textures, name)->number = (size_t)texture + 2;
    }
    return (int32_t)(wk_table_find(&model->textures, name)->number - 2);
}

void wk_m3d_set_map(wk_m3d *model, int property, const char *name) {
    wk_model_material *material = last_material(model);
    if (property == WK_M3D_MAP_KD && *name && (material->diffuse = texture_named(model, name)) != WK_MODEL_NONE)
        material->color |= COLOR_BITS;
    if (property == WK_M3D_MAP_KE && *name && (material->emissive = texture_named(model, name)) != WK_MODEL_NONE)
        material->glow = material->glow ? material->glow : COLOR_BITS;
    if (property == WK_M3D_MAP_D)
        material->alpha = WK_ALPHA_CUTOUT;
}

bool wk_m3d_add_face(wk_m3d *model, uint32_t material, const wk_script_corner corners[3]) {
    for (const wk_script_corner *corner = corners; corner < corners + 3; corner++)
        if (corner->vertex >= model->vertices.count || (corner->uv != WK_NO_INDEX && corner->uv >= model->uvs.count) ||
            (corner->normal != WK_NO_INDEX && corner->normal >= model->vertices.count))
            return false;
    if (model->faces.count > WK_MAX_TRIANGLES) // One too many is kept, so that finishing names the limit.
        return false;
    WK_PUSH(model->faces, (wk_m3d_face){material, {corners[0], corners[1], corners[2]}});
    return true;
}

bool wk_m3d_pose(const wk_m3d *model, uint32_t position, uint32_t rotation, wk_bone_pose *pose) {
    if (position >= model->vertices.count || rotation >= model->vertices.count)
        return false;
    *pose = WK_IDENTITY_POSE;
    memcpy(pose->position, model->vertices.items[position].xyzw, sizeof pose->position);
    memcpy(pose->rotation, model->vertices.items[rotation].xyzw, sizeof pose->rotation);
    return true;
}

/// Applies the changes that share the time of the one at `*next`, and returns that time.
static uint32_t apply_key(const wk_m3d *model, size_t *next, wk_bone_pose *pose) {
    const wk_m3d_change *changes = model->changes.items;
    const uint32_t time = changes[*next].milliseconds;
    for (; *next < model->changes.count && changes[*next].milliseconds == time; ++*next)
        if (changes[*next].bone < model->import->model.bones.count)
            pose[changes[*next].bone] = changes[*next].pose;
    return time;
}

/// `frames` start in the rest pose. After the last key the action runs back to its first.
static void sample_action(const wk_m3d *model, double duration, uint64_t frame_count, wk_bone_pose *frames) {
    const size_t bones = model->import->model.bones.count, size = bones * sizeof *frames;
    wk_bone_pose first[WK_MODEL_MAX_BONES], from[WK_MODEL_MAX_BONES], to[WK_MODEL_MAX_BONES];
    size_t next = 0;
    memcpy(first, frames, size);
    double from_time = 0, to_time = apply_key(model, &next, first);
    memcpy(from, first, size);
    memcpy(to, first, size);
    for (uint64_t frame = 0; frame < frame_count; frame++) {
        const double time = duration * (double)frame / (double)WK_MAX(frame_count - 1, 1);
        while (time > to_time && to_time < duration) {
            memcpy(from, to, size);
            from_time = to_time;
            if (next < model->changes.count) {
                to_time = apply_key(model, &next, to);
            } else {
                memcpy(to, first, size);
                to_time = duration;
            }
        }
        const float share = to_time > from_time ? (float)((time - from_time) / (to_time - from_time)) : 1;
        for (size_t bone = 0; bone < bones; bone++)
            frames[frame * bones + bone] = wk_bone_pose_mix(&from[bone], &to[bone], share);
    }
}

void wk_m3d_add_action(wk_m3d *model, const char *name, uint32_t milliseconds) {
    const uint64_t count = wk_skeleton_frames_for(milliseconds / 1000.0);
    wk_bone_pose *frames =
        wk_skeleton_add_sequence(&model->import->model, name, count, (float)milliseconds / 1000, true);
    if (!frames)
        wk_import_warn(model->import, "action \"%s\" is left out: there are no bones, or over %d bone poses", name,
                       WK_MAX_POSES);
    else if (model->changes.count)
        sample_action(model, milliseconds, count, frames);
    model->changes.count = 0;
}

static wk_corner corner_of(const wk_m3d *model, const wk_m3d_face *face, const wk_script_corner *indices) {
    const wk_m3d_vertex *vertex = &model->vertices.items[indices->vertex];
    const wk_influences *skin =
        vertex->skin < model->skins.count ? &model->skins.items[vertex->skin] : &(wk_influences){};
    wk_corner corner = {.weights = wk_influences_pack(skin, model->import->model.bones.count)};
    wk_vec_store(wk_scale(wk_from_y_up(vertex->xyzw[0], vertex->xyzw[1], vertex->xyzw[2]), model->scale),
                 corner.vertex.position);
    // Exporters copy a material's colour to its vertices, where it must not count twice.
    const bool repeats =
        face->material < model->stated_colors.count && model->stated_colors.items[face->material] == vertex->color;
    corner.vertex.color = vertex->color && !repeats ? vertex->color | ~COLOR_BITS : WK_WHITE;
    if (indices->normal != WK_NO_INDEX) {
        const float *normal = model->vertices.items[indices->normal].xyzw;
        wk_vec_store(wk_from_y_up(normal[0], normal[1], normal[2]), corner.vertex.normal);
    }
    if (indices->uv != WK_NO_INDEX)
        memcpy(corner.vertex.uv, &model->uvs.items[indices->uv], sizeof corner.vertex.uv);
    return corner;
}

static void place_pose(wk_bone_pose *pose, float scale) {
    *pose = wk_pose_from_y_up(*pose);
    wk_vec_store(wk_scale(wk_vec_from(pose->position), scale), pose->position);
}

static void build(wk_m3d *model) {
    wk_builder *builder = &model->import->model;
    const wk_model_material plain = wk_material_named("");
    const uint32_t no_material = wk_builder_add_material(builder, &plain);
    WK_EACH (face, model->faces) {
        if (face == model->faces.items || face->material != face[-1].material)
            wk_builder_use(builder, WK_MIN(face->material, no_material));
        wk_corner corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = corner_of(model, face, &face->corners[i]);
        wk_builder_add_triangle(builder, corners);
    }
    WK_EACH (bone, builder->bones)
        place_pose(&bone->rest, model->scale);
    WK_EACH (pose, builder->poses)
        place_pose(pose, model->scale);
    model->import->facts.stored_triangles = (uint32_t)model->faces.count;
}

/// A script that fails is only a warning while there is something else to draw.
static bool run_scripts(wk_m3d *model) {
    wk_import *import = model->import;
    bool all_ran = true;
    WK_EACH (name, model->scripts) {
        wk_source outside;
        const wk_source *source =
            wk_import_read(import, *name, &outside) ? &outside : wk_table_get(&model->assets, *name);
        if (source ? wk_run_surface_script(model, source)
                   : wk_fail(import->err, WK_IN_FILE(*name), "the script is missing (UNKIMG)"))
            continue;
        wk_import_warn(import, "%s", import->err->text);
        all_ran = false;
    }
    return all_ran || model->faces.count > 0 || WK_REFUSE(import, "%s", import->err->text);
}

bool wk_m3d_finish(wk_m3d *model, bool read) {
    read = read && run_scripts(model);
    if (read)
        build(model);
    void *const lists[] = {model->vertices.items,     model->uvs.items,     model->faces.items,
                           model->skins.items,        model->changes.items, (void *)model->scripts.items,
                           model->stated_colors.items};
    for (size_t i = 0; i < WK_COUNT(lists); i++)
        free(lists[i]);
    wk_table *const tables[] = {&model->materials, &model->assets, &model->textures, &model->known};
    for (size_t i = 0; i < WK_COUNT(tables); i++)
        wk_table_free(tables[i]);
    return read;
}
