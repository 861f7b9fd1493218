#include "assets/model.h"

#include "base/memory.h"
#include "base/text.h"

void wk_model_free(wk_model *model) {
    free(model);
}

bool wk_model_part_shown(const wk_model_part *part, uint32_t body) {
    return body / part->body_base % part->body_count == part->body_choice;
}

uint32_t wk_model_part_material(const wk_model *model, const wk_model_part *part, uint32_t skin) {
    return skin < model->skin_count ? model->skins[(size_t)skin * model->material_count + part->material]
                                    : part->material;
}

int wk_model_find_sequence(const wk_model *model, const char *name) {
    for (uint32_t i = 0; i < model->sequence_count; i++)
        if (wk_same(model->sequences[i].name, name))
            return (int)i;
    return WK_MODEL_NONE;
}
