/// What a converter that has been taken over might send: anything that unpacks must be safe to pose and index.
#include "assets/asset.h"
#include "assets/pose.h"
#include "base/memory.h"
#include "fuzz.h"

static void use_model(const wk_model *model) {
    wk_bone_pose pose[WK_MODEL_MAX_BONES];
    wk_bone_transform matrices[WK_MODEL_MAX_BONES];
    for (uint32_t i = 0; i <= model->sequence_count; i++) {
        wk_pose_sample(model, (int)i, 0.37 * i, pose);
        wk_pose_matrices(model, pose, matrices);
    }
    for (const wk_model_part *part = model->parts; part && part < model->parts + model->part_count; part++)
        if (wk_model_part_shown(part, 1) && wk_model_part_material(model, part, 1) >= model->material_count)
            abort();
    for (uint32_t i = 0; i < model->frame_count; i++)
        wk_image_free(wk_image_copy(&model->textures[model->frames[i].texture].image));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_buffer packed = {};
    wk_put(&packed, data, size);
    wk_asset *asset = wk_asset_unpack(&packed);
    if (asset && asset->kind == WK_ASSET_MODEL)
        use_model(&asset->model);
    else if (asset)
        wk_image_free(wk_image_copy(&asset->image));
    free(asset);
    return 0;
}
