#include "assets/pose.h"
#include "fixture.h"

/// An arm along the file's X, whose second bone turns a quarter about the file's Y over half a second and back.
static const char ARM[] = "3dmodel 2\nname\nMIT\nauthor\n\n"
                          "Vertex\n0 0 0 1 0\n0.5 0 0 1 0:0.25 1:0.75\n1 0 0 1 1\n0 0.70710678 0 0.70710678\n\n"
                          "Bones\n0 0 upper\n/1 0 lower\n\n"
                          "Mesh\n0 1 2\n\n"
                          "Action 1000 Wave\nframe 0\nframe 500\n1 1 3\n";

static const char LIFT[] = "local bone = m3d.addBone('lift', nil, 0, 0, 0)\n"
                           "m3d.useBone(bone)\n"
                           "m3d.addTriangle(m3d.getVertex(0, 0, 0, 0, 1), 0, 0)\n"
                           "m3d.addAction('up', 2, false, { {}, { [bone] = { 0, 1, 0, 0, 0, 0, 1 } } })\n";

/// Checks where the pose takes the model's last vertex, which follows one bone.
static void expect_tip(const wk_model *model, const wk_bone_pose *pose, const float expected[3]) {
    wk_bone_transform matrices[WK_MODEL_MAX_BONES];
    wk_pose_matrices(model, pose, matrices);
    const float *at = model->vertices[model->vertex_count - 1].position;
    for (int i = 0; i < 3; i++) {
        const float *row = matrices[model->weights[model->vertex_count - 1].bones[0]].rows[i];
        const float moved = row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3];
        assert_float_equal(moved, expected[i], 1e-3);
    }
}

static void expect_tip_at(const wk_model *model, int sequence, double seconds, const float expected[3]) {
    wk_bone_pose pose[WK_MODEL_MAX_BONES];
    wk_pose_sample(model, sequence, seconds, pose);
    expect_tip(model, pose, expected);
}

TEST(an_action_plays_loops_and_blends) {
    asset_fixture *f = fixture_open();
    fixture_write_text(f, "arm.a3d", ARM);
    wk_model *arm = fixture_model(f, "arm.a3d");
    const int wave = wk_model_find_sequence(arm, "wave");
    const float straight[] = {0, 2, 0}, bent[] = {-1, 1, 0}, halfway[] = {-0.7071f, 1.7071f, 0};
    assert_memory_equal(&arm->weights[1], (&(wk_model_weights){{1, 0}, {192, 63}}), sizeof *arm->weights);
    expect_tip_at(arm, WK_MODEL_NONE, 0.5, straight);
    expect_tip_at(arm, wave, 0, straight);
    expect_tip_at(arm, wave, 0.25, halfway);
    expect_tip_at(arm, wave, 0.5, bent);
    expect_tip_at(arm, wave, 1000000.75, halfway);
    expect_tip_at(arm, wave, -0.5, bent);
    wk_bone_pose rest[2], moved[2];
    wk_pose_sample(arm, WK_MODEL_NONE, 0, rest);
    wk_pose_sample(arm, wave, 0.5, moved);
    wk_pose_blend(arm, rest, moved, 0.5f);
    expect_tip(arm, rest, halfway);
    wk_model_free(arm);
    fixture_close(f);
}

TEST(an_action_that_does_not_loop_holds_its_last_frame) {
    asset_fixture *f = fixture_open();
    fixture_write_text(f, "lift.lua", LIFT);
    wk_model *lift = fixture_model(f, "lift.lua");
    expect_tip_at(lift, 0, 0.5, (float[]){0, 0, 0.25f});
    expect_tip_at(lift, 0, 9, (float[]){0, 0, 1});
    wk_model_free(lift);
    fixture_close(f);
}

RUN_TESTS(cmocka_unit_test(an_action_plays_loops_and_blends),
          cmocka_unit_test(an_action_that_does_not_loop_holds_its_last_frame))
