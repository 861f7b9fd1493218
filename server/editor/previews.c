// Editors ignore vertex colours, so each triangle gets one texel of a texture instead.
#include "editor/previews.h"

#include "assets/loader.h"
#include "base/files.h"
#include "base/text.h"
#include "editor/obj.h"

#include <welkin/entity.h>

enum { DEEPEST_FOLDER = 8 };

typedef struct {
    wk_loader *loader;
    const char *into;
    wk_names *written;
    wk_error *err;
} exporter;

static uint32_t multiply(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= (a >> shift & 255) * (b >> shift & 255) / 255 << shift;
    return product;
}

static uint32_t wrapped(float coordinate, uint32_t size) {
    return WK_MIN((uint32_t)((coordinate - floorf(coordinate)) * (float)size), size - 1);
}

/// `texture` may be nullptr.
static uint32_t diffuse_color(const wk_model_material *material, const wk_image *texture,
                              const wk_model_vertex *const corners[3]) {
    const uint32_t color = multiply(material->color, corners[0]->color);
    const float u = (corners[0]->uv[0] + corners[1]->uv[0] + corners[2]->uv[0]) / 3;
    const float v = (corners[0]->uv[1] + corners[1]->uv[1] + corners[2]->uv[1]) / 3;
    if (!texture || !isfinite(u) || !isfinite(v))
        return color;
    return multiply(color, texture->pixels[wrapped(v, texture->height) * texture->width + wrapped(u, texture->width)]);
}

static uint32_t shown_color(const wk_model_material *material, uint32_t diffuse) {
    const wk_color team = wk_team_color(1);
    const bool is_team = material->alpha == WK_ALPHA_TEAM && diffuse >> 24 < 128;
    return (is_team ? wk_rgba(team.r, team.g, team.b, team.a) : diffuse) | material->glow;
}

static void print_part(const exporter *job, const wk_model *model, const wk_model_part *part, wk_buffer *mesh,
                       wk_image *colors) {
    const wk_model_material *material = &model->materials[part->material];
    wk_image *texture = material->diffuse == WK_MODEL_NONE
                            ? nullptr
                            : wk_load_image(job->loader, model->textures[material->diffuse].name, nullptr);
    for (uint32_t first = part->first_index; first + 2 < part->first_index + part->index_count; first += 3) {
        const wk_model_vertex *corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = &model->vertices[part->first_vertex + model->indices[first + i]];
            wk_obj_print_position(mesh,
                                  wk_vec(corners[i]->position[0], corners[i]->position[1], corners[i]->position[2]));
        }
        const uint32_t texel = first / 3, column = texel % colors->width, row = texel / colors->width;
        colors->pixels[texel] = shown_color(material, diffuse_color(material, texture, corners));
        wk_print(mesh, "vt %.5f %.5f\nf -3/-1 -2/-1 -1/-1\n", (column + 0.5) / colors->width,
                 1 - (row + 0.5) / colors->height);
    }
    wk_image_free(texture);
}

static bool write_preview(const exporter *job, const char *name) {
    wk_model *model = wk_load_model(job->loader, name, nullptr);
    if (!model || model->part_count == 0) {
        wk_model_free(model);
        return true;
    }
    const uint32_t side = 1 + (uint32_t)sqrt(model->index_count / 3.0);
    wk_image *colors = wk_image_new(side, side);
    wk_buffer mesh = {};
    for (const wk_model_part *part = model->parts; part < model->parts + model->part_count; part++)
        if (wk_model_part_shown(part, 0))
            print_part(job, model, part, &mesh, colors);
    char *stem = wk_format("%s/%s", job->into, name);
    const bool ok = wk_obj_write(stem, &mesh, colors, job->err);
    WK_PUSH(*job->written, wk_copy_text(name));
    free(stem);
    wk_buffer_free(&mesh);
    wk_image_free(colors);
    wk_model_free(model);
    return ok;
}

static bool needs_stand_in(const exporter *job, const char *name) {
    WK_EACH (done, *job->written)
        if (wk_same(*done, name))
            return false;
    return wk_ends_with(name, ".lua") || wk_ends_with(name, ".m3") || wk_ends_with(name, ".m3d") ||
           wk_ends_with(name, ".a3d");
}

static bool write_previews_in(const exporter *job, const char *root, const char *subfolder, int depth) {
    char *folder = wk_format("%s/%s", root, subfolder);
    wk_names names = wk_list_folder(folder);
    bool ok = true;
    WK_EACH (name, names) {
        char *asset = wk_format("%s/%s", subfolder, *name);
        if (ok && needs_stand_in(job, asset))
            ok = write_preview(job, asset);
        else if (ok && depth < DEEPEST_FOLDER)
            ok = write_previews_in(job, root, asset, depth + 1);
        free(asset);
    }
    wk_names_free(&names);
    free(folder);
    return ok;
}

bool wk_write_previews(wk_search_folders folders, const char *into, wk_names *written, wk_error *err) {
    wk_search *search = wk_search_new(&folders);
    const exporter job = {wk_loader_new(search), into, written, err};
    const bool ok = write_previews_in(&job, folders.stock, "models", 1) &&
                    (!folders.mod || write_previews_in(&job, folders.mod, "models", 1));
    wk_loader_free(job.loader);
    wk_search_free(search);
    return ok;
}
