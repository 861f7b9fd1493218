#include "scene/materials.h"

#include "scene/paint.h"

enum { MAX_REMEMBERED_OUTFITS = 32 };

// A list in the asset's note.
typedef struct dressing {
    wk_outfit outfit;
    const wk_material *materials;
    struct dressing *next;
} dressing;

wk_outfit wk_outfit_of(const wk_entity *entity) {
    const wk_color team = entity->teamcolor;
    return (wk_outfit){
        entity->skin, entity->body, entity->rendermode, {team.r, team.g, team.b, wk_has_team_color(entity) ? 255 : 0}};
}

wk_draw_mode wk_draw_mode_of(wk_alpha_use alpha) {
    switch (alpha) {
    case WK_ALPHA_CUTOUT:
        return WK_DRAW_MASKED;
    case WK_ALPHA_BLEND:
        return WK_DRAW_BLENDED;
    case WK_ALPHA_ADD:
        return WK_DRAW_ADDITIVE;
    default:
        return WK_DRAW_OPAQUE;
    }
}

// nullptr if the material has no such texture, or it is missing or still `loading`.
static const wk_texture *texture_of(wk_draft *draft, const wk_art *art, int index, bool *loading) {
    if (index == WK_MODEL_NONE)
        return nullptr;
    if (art->textures[index])
        return art->textures[index];
    const wk_resource *image = wk_library_get(draft->library, WK_ART_IMAGE, art->model->textures[index].name);
    *loading |= image->state == WK_RESOURCE_LOADING;
    return image->state == WK_RESOURCE_READY ? image->art.textures[0] : nullptr;
}

static wk_material convert(wk_draft *draft, const wk_art *art, const wk_model_material *from, wk_outfit outfit,
                           bool *loading) {
    wk_material material = {.diffuse = texture_of(draft, art, from->diffuse, loading),
                            .emissive = from->glow ? texture_of(draft, art, from->emissive, loading) : nullptr,
                            .color = wk_unpack_color(from->color),
                            .mode = wk_draw_mode_of(from->alpha),
                            .two_sided = from->flags & WK_SURFACE_TWO_SIDED,
                            .unlit = from->flags & WK_SURFACE_UNLIT,
                            .team_color = from->alpha == WK_ALPHA_TEAM && outfit.team.a};
    if (from->diffuse != WK_MODEL_NONE && !material.diffuse)
        material.diffuse = wk_library_placeholder(draft->library)->textures[0];
    // Without its texture a glow would cover the whole part.
    if (from->glow && (material.emissive || from->emissive == WK_MODEL_NONE))
        material.glow = wk_unpack_color(from->glow | wk_rgba(0, 0, 0, 255));
    if (from->flags & WK_SURFACE_TEAM_GLOW && outfit.team.a)
        material.glow = wk_shade(material.glow, wk_light_of(outfit.team));
    return wk_restyle(material, outfit.mode);
}

static const wk_material *dress(wk_draft *draft, const wk_art *art, wk_outfit outfit) {
    const wk_model *model = art->model;
    wk_material *materials = WK_ARENA_NEW(&draft->memory, wk_material, model->part_count);
    bool loading = false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const wk_model_part *part = &model->parts[i];
        const wk_model_material *from = &model->materials[wk_model_part_material(model, part, (uint32_t)outfit.skin)];
        materials[i] = wk_model_part_shown(part, (uint32_t)outfit.body) ? convert(draft, art, from, outfit, &loading)
                                                                        : (wk_material){.mode = WK_DRAW_HIDDEN};
    }
    return loading ? nullptr : materials;
}

const wk_material *wk_materials_of(wk_draft *draft, wk_resource *model, wk_outfit outfit) {
    const dressing *known = model->note;
    for (int i = 0; known && i < MAX_REMEMBERED_OUTFITS; known = known->next, i++)
        if (memcmp(&known->outfit, &outfit, sizeof outfit) == 0)
            return known->materials;
    dressing *added = WK_ARENA_NEW(&draft->memory, dressing, 1);
    *added = (dressing){.outfit = outfit, .materials = dress(draft, &model->art, outfit), .next = model->note};
    model->note = added;
    return added->materials;
}
