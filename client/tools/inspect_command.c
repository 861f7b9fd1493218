// `welkin inspect FILE`: reads a file in full and describes it in one JSON line.
#include "assets/loader.h"
#include "assets/wad.h"
#include "base/command.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "fgd/fgd.h"
#include "world/map.h"

#include <math.h>

static json_t *describe_map(const char *path, wk_error *err) {
    wk_buffer text = {};
    wk_map *map = wk_read_file(path, WK_MAP_MAX_BYTES, &text, err)
                      ? wk_map_parse(path, wk_buffer_text(&text), text.size, nullptr, err)
                      : nullptr;
    wk_buffer_free(&text);
    if (!map)
        return nullptr;
    json_t *facts =
        json_pack("{ss si si}", "format", "map", "entities", map->entity_count, "brushes", map->brush_count);
    wk_map_free(map);
    return facts;
}

static json_t *describe_fgd(const char *path, wk_error *err) {
    wk_fgd *fgd = wk_fgd_read(path, nullptr, err);
    if (!fgd)
        return nullptr;
    json_t *facts = json_pack("{ss si}", "format", "fgd", "classes", (int)fgd->classes.count);
    wk_fgd_free(fgd);
    return facts;
}

static json_t *describe_wad(const char *path, wk_error *err) {
    wk_wad wad;
    if (!wk_wad_open(&wad, path, err))
        return nullptr;
    const uint32_t palette[WK_PALETTE_COLORS] = {};
    json_t *names = json_array();
    int damaged = 0;
    WK_EACH (entry, wad.textures) {
        wk_image *image = wk_wad_read_texture(&wad, entry, palette, err);
        if (!image && damaged++ == 0)
            wk_note_error(nullptr, WK_WARNING, err);
        json_array_append_new(names, wk_json_text(entry->name));
        wk_image_free(image);
    }
    json_t *facts = json_pack("{ss si si si so}", "format", "wad", "textures", (int)wad.textures.count, "version",
                              wad.has_palettes ? 3 : 2, "damaged", damaged, "names", names);
    wk_wad_close(&wad);
    return facts;
}

static inline void add_channels(const uint32_t *pixels, size_t count, uint64_t sums[4]) {
    uint32_t red_blue = 0, green_alpha = 0; // Two 16-bit sums each.
    for (size_t i = 0; i < count; i++) {
        red_blue += pixels[i] & 0xff00ff;
        green_alpha += pixels[i] >> 8 & 0xff00ff;
    }
    sums[0] += red_blue & 0xffff;
    sums[1] += green_alpha & 0xffff;
    sums[2] += red_blue >> 16;
    sums[3] += green_alpha >> 16;
}

static json_t *mean_color(const wk_image *image) {
    enum { RUN = 256 }; // The most that cannot overflow, and a constant so that the loop is vectorised.
    uint64_t sums[4] = {};
    size_t done = 0;
    for (; done + RUN <= wk_image_pixel_count(image); done += RUN)
        add_channels(image->pixels + done, RUN, sums);
    add_channels(image->pixels + done, wk_image_pixel_count(image) - done, sums);
    json_t *mean = json_array();
    for (int i = 0; i < 4; i++)
        json_array_append_new(mean, wk_json_float((float)(round(100.0 * sums[i] / wk_image_pixel_count(image)) / 100)));
    return mean;
}

static json_t *point(const float xyz[3]) {
    return json_pack("[ooo]", wk_json_float(xyz[0]), wk_json_float(xyz[1]), wk_json_float(xyz[2]));
}

static json_t *color_channels(uint32_t color) {
    return json_pack("[iiii]", color & 255, color >> 8 & 255, color >> 16 & 255, color >> 24);
}

static json_t *alpha_name(uint32_t use) {
    static const char *const names[] = {"ignored", "team", "cutout", "blend", "add"};
    return json_string(names[use]);
}

static json_t *texture_name(const wk_model *model, int32_t texture) {
    return wk_json_text(texture == WK_MODEL_NONE ? nullptr : model->textures[texture].name);
}

static json_t *describe_part(const wk_model *model, const wk_model_part *part) {
    const wk_model_material *material = &model->materials[part->material];
    return json_pack("{so si sb so so so so so sb}", "material", wk_json_text(material->name), "triangles",
                     (int)part->index_count / 3, "shown", wk_model_part_shown(part, 0), "color",
                     color_channels(material->color), "diffuse", texture_name(model, material->diffuse), "alpha",
                     alpha_name(material->alpha), "glow", color_channels(material->glow), "emissive",
                     texture_name(model, material->emissive), "two_sided",
                     (int)(material->flags & WK_SURFACE_TWO_SIDED));
}

static json_t *describe_mesh(const wk_asset *asset) {
    const wk_model *model = &asset->model;
    json_t *sequences = json_array(), *parts = json_array();
    for (uint32_t i = 0; i < model->sequence_count; i++)
        json_array_append_new(sequences, wk_json_text(model->sequences[i].name));
    for (uint32_t i = 0; i < model->part_count; i++)
        json_array_append_new(parts, describe_part(model, &model->parts[i]));
    return json_pack("{si si so so si si so so}", "triangles", (int)asset->stored_triangles, "vertices",
                     (int)model->vertex_count, "min", point(model->mins), "max", point(model->maxs), "skins",
                     (int)model->skin_count, "bones", (int)model->bone_count, "sequences", sequences, "parts", parts);
}

/// A model is usable without them, so a fault here is a warning.
static void check_textures(wk_loader *loader, const wk_model *model) {
    for (uint32_t i = 0; i < model->texture_count; i++) {
        if (model->textures[i].image.pixels)
            continue;
        wk_error err;
        wk_image *image = wk_load_image(loader, model->textures[i].name, &err);
        if (!image)
            wk_note_error(nullptr, WK_WARNING, &err);
        wk_image_free(image);
    }
}

static json_t *describe_contents(const wk_asset *asset) {
    const wk_model *model = &asset->model;
    if (asset->kind == WK_ASSET_MODEL && !model->frame_count)
        return describe_mesh(asset);
    const wk_image *image =
        asset->kind == WK_ASSET_IMAGE ? &asset->image : &model->textures[model->frames->texture].image;
    json_t *facts = json_pack("{si si so}", "width", (int)image->width, "height", (int)image->height, "mean_rgba",
                              mean_color(image));
    if (asset->kind == WK_ASSET_MODEL)
        json_object_update_new(facts,
                               json_pack("{so si si}", "alpha", alpha_name(model->sprite_alpha), "frames",
                                         (int)model->frame_count, "orientation", (int)model->sprite_orientation));
    return facts;
}

static json_t *describe_asset(const char *path, const wk_arguments *arguments, wk_error *err) {
    char *stock = wk_stock_path("maps");
    wk_search *search = wk_search_new(&(wk_search_folders){.map = path,
                                                           .game = wk_option_value(arguments, "game"),
                                                           .mod = wk_option_value(arguments, "mod"),
                                                           .stock = stock});
    wk_loader *loader = wk_loader_new(search);
    wk_asset *asset = wk_load_asset(loader, wk_path_name(path), err);
    json_t *facts = nullptr;
    if (asset) {
        facts = json_pack("{so}", "format", wk_json_text(asset->format));
        json_object_update_new(facts, describe_contents(asset));
        if (asset->kind == WK_ASSET_MODEL)
            check_textures(loader, &asset->model);
        if (asset->warning[0])
            json_object_set_new(facts, "warning", wk_json_text(asset->warning));
    }
    free(asset);
    wk_loader_free(loader);
    wk_search_free(search);
    free(stock);
    return facts;
}

static json_t *describe(const char *path, const wk_arguments *arguments, wk_error *err) {
    if (!wk_is_file(path)) {
        wk_fail(err, WK_IN_FILE(path), "%s", wk_is_folder(path) ? "this is a folder, not a file" : "no such file");
        return nullptr;
    }
    if (wk_ends_with(path, ".map"))
        return describe_map(path, err);
    if (wk_ends_with(path, ".fgd"))
        return describe_fgd(path, err);
    if (wk_ends_with(path, ".wad"))
        return describe_wad(path, err);
    return describe_asset(path, arguments, err);
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    wk_error err;
    if (!wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    json_t *facts = describe(wk_operand(arguments, 0), arguments, &err);
    if (!facts)
        return wk_exit_failure(&err);
    wk_answer_json(facts);
    return WK_EXIT_OK;
}

const wk_command wk_inspect_command = {
    .name = "inspect",
    .usage = "FILE",
    .help = "Read a map, FGD, WAD, image, sprite or model in full and describe it in one JSON line",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS(WK_OPTION_MOD, WK_OPTION_GAME),
    .run = run,
};
