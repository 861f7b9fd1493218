#include "base/random.h"
#include "levels.h"
#include "world/sweep.h"

static float triangle_area(const wk_face *face, int index) {
    const uint16_t *corners = face->triangles[index];
    const wk_vec3 a = face->points[corners[0]], b = face->points[corners[1]], c = face->points[corners[2]];
    return wk_dot(wk_cross(wk_sub(b, a), wk_sub(c, a)), face->normal) / 2;
}

// Of the faces with that texture, or of all for nullptr.
static float area_of(const wk_level *level, const wk_brush_model *model, const char *texture) {
    float area = 0;
    for (const wk_face *face = model->faces; face < model->faces + model->face_count; face++)
        for (int i = 0; i < face->triangle_count; i++)
            if (!texture || strcmp(level->textures[face->texture].name, texture) == 0)
                area += triangle_area(face, i);
    return area;
}

static wk_level *two_cubes(const char *first, const char *second, float shift) {
    wk_buffer text = {};
    wk_print(&text, WORLDSPAWN);
    wk_write_box(&text, wk_vec(0, 0, 0), wk_vec(10, 10, 10), first);
    wk_write_box(&text, wk_vec(shift, 0, 0), wk_vec(shift + 10, 10, 10), second);
    return wk_finish_level(&text);
}

static void assert_areas(const char *first, const char *second, float shift, float first_area, float second_area) {
    wk_level *level = two_cubes(first, second, shift);
    assert_float_equal(area_of(level, level->models, first), first_area, 0.01);
    assert_float_equal(area_of(level, level->models, second), second_area, 0.01);
    wk_level_free(level);
}

TEST(hidden_and_doubled_faces_go) {
    assert_areas("a", "b", 10, 500, 500);
    assert_areas("a", "b", 5, 300, 500);
    assert_areas("a", "b", 0, 0, 600);
    assert_areas("a", "{fence", 5, 600, 300);
    assert_areas("a", "*water", 10, 600, 500);
    assert_areas("!a", "*b", 10, 500, 500);
    assert_areas("a", "CLIP", 5, 600, 0);
    assert_areas("a", "skip", 5, 600, 0);
}

TEST(textures_say_what_fills_a_brush) {
    const struct {
        const char *texture;
        uint32_t fill;
    } cases[] = {{"wall", WK_FILL_SOLID},
                 {"NULL", WK_FILL_SOLID},
                 {"common/clip", WK_FILL_CLIP},
                 {"hint", 0},
                 {"origin", 0},
                 {"sky5", WK_FILL_SOLID | WK_FILL_SKY},
                 {"*lava1", WK_FILL_LAVA},
                 {"!slime", WK_FILL_SLIME},
                 {"!cur_90", WK_FILL_WATER | WK_FILL_CURRENT << 1}};
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        wk_level *level = two_cubes(cases[i].texture, "other", 20);
        assert_int_equal(wk_fill_at(level, wk_vec(5, 5, 5)), cases[i].fill);
        wk_level_free(level);
    }
}

static bool is_inside_edge(wk_vec3 point, wk_vec3 from, wk_vec3 to) {
    const wk_vec3 edge = wk_sub(to, from), offset = wk_sub(point, from);
    return wk_length(wk_cross(edge, offset)) == 0 && wk_dot(edge, offset) > 0 && wk_dot(edge, wk_sub(point, to)) < 0;
}

static void assert_no_corner_inside(const wk_brush_model *model, wk_vec3 from, wk_vec3 to) {
    for (const wk_face *face = model->faces; face < model->faces + model->face_count; face++)
        for (int i = 0; i < face->point_count; i++)
            assert_false(is_inside_edge(face->points[i], from, to));
}

static void assert_sewn(const wk_brush_model *model, const wk_face *face) {
    assert_int_equal(face->triangle_count, face->point_count - 2);
    for (int i = 0; i < face->triangle_count; i++)
        assert_true(triangle_area(face, i) > 0);
    for (int i = 0; i < face->point_count; i++)
        assert_no_corner_inside(model, face->points[i], face->points[(i + 1) % face->point_count]);
}

enum { SIDE = 10 };

static float exposed_area(bool filled[SIDE][SIDE][SIDE]) {
    float area = 0;
    for (int x = 1; x < SIDE; x++)
        for (int y = 1; y < SIDE; y++)
            for (int z = 1; z < SIDE; z++)
                area += (float)((filled[x][y][z] != filled[x - 1][y][z]) + (filled[x][y][z] != filled[x][y - 1][z]) +
                                (filled[x][y][z] != filled[x][y][z - 1]));
    return area;
}

TEST(random_heaps_show_exactly_their_outside_with_no_t_junctions) {
    wk_rng rng = {1};
    for (int round = 0; round < 40; round++) {
        bool filled[SIDE][SIDE][SIDE] = {};
        wk_buffer text = {};
        wk_print(&text, WORLDSPAWN);
        wk_write_entity(&text, "func_wall", "");
        for (int brush = 0; brush < 10; brush++) {
            const uint32_t x = 1 + wk_rng_below(&rng, 6), y = 1 + wk_rng_below(&rng, 6), z = 1 + wk_rng_below(&rng, 6);
            const uint32_t size = 1 + wk_rng_below(&rng, 3);
            for (uint32_t i = 0; i < size * size * size; i++)
                filled[x + i % size][y + i / size % size][z + i / size / size] = true;
            wk_write_box(&text, wk_vec(x, y, z), wk_vec(x + size, y + size, z + size), "a");
        }
        wk_level *level = wk_finish_level(&text);
        const wk_brush_model *model = wk_level_model(level, 1);
        assert_float_equal(area_of(level, model, nullptr), exposed_area(filled), 0.001);
        for (int i = 0; i < model->face_count; i++)
            assert_sewn(model, &model->faces[i]);
        wk_level_free(level);
    }
}

TEST(a_floor_stays_one_face_under_pillars) {
    wk_buffer text = wk_write_floor();
    for (int i = 0; i < 5; i++)
        wk_write_box(&text, wk_vec(i * 100, i * 70, 0), wk_vec(i * 100 + 16, i * 70 + 16, 64), "pillar");
    wk_level *level = wk_finish_level(&text);
    assert_int_equal(level->models[0].face_count, 6 + 5 * 5);
    wk_level_free(level);
}

static void assert_texel(const char *projection, float u, float v) {
    wk_buffer text = wk_write_floor();
    wk_buffer_truncate(&text, text.size - strlen("0 0 0 1 1\n}\n"));
    wk_print(&text, "%s\n}\n", projection);
    wk_level *level = wk_finish_level(&text);
    const wk_face *top = &level->models[0].faces[5];
    assert_float_equal(top->normal.z, 1, 0);
    assert_float_equal(wk_dot(wk_vec(10, 20, 0), top->u.axis) + top->u.offset, u, 0.001);
    assert_float_equal(wk_dot(wk_vec(10, 20, 0), top->v.axis) + top->v.offset, v, 0.001);
    wk_level_free(level);
}

TEST(textures_are_projected_as_editors_do) {
    assert_texel("0 0 0 0 0", 10, -20);
    assert_texel("1 2 0 2 -4", 6, 7);
    assert_texel("0 0 90 1 1", 20, 10);
    assert_texel("[ 0 1 0 3 ] [ 1 1 0 0 ] 45 0.5 1", 43, 30);
}

TEST(an_origin_brush_is_the_pivot) {
    wk_buffer text = wk_write_floor();
    wk_write_entity(&text, "func_rotating", "");
    wk_write_box(&text, wk_vec(100, 0, 0), wk_vec(200, 10, 10), "blade");
    wk_write_box(&text, wk_vec(96, -4, -4), wk_vec(104, 4, 4), "ORIGIN");
    wk_level *level = wk_finish_level(&text);
    const wk_brush_model *model = wk_level_model(level, 1);
    assert_true(model->has_pivot && model->pivot.x == 100 && model->bounds.min.x == 0 && model->bounds.min.y == 0);
    assert_int_equal(model->face_count, 6);
    assert_float_equal(model->faces[5].u.offset, 100, 0);
    assert_null(wk_level_model(level, 2));
    wk_level_free(level);
}

TEST(groups_join_the_world_unless_their_layer_is_omitted) {
    const char *const entities[][2] = {
        {"func_detail", ""},
        {"func_detail_illusionary", ""},
        {"func_group", "\"_tb_type\" \"_tb_group\" \"_tb_id\" \"3\" \"_tb_group\" \"2\"\n"},
        {"func_group", "\"_tb_type\" \"_tb_group\" \"_tb_id\" \"2\" \"_tb_layer\" \"1\"\n"},
        {"func_group", "\"_tb_type\" \"_tb_layer\" \"_tb_id\" \"1\" \"_tb_layer_omit_from_export\" \"1\"\n"},
        {"func_door", "\"_tb_group\" \"3\"\n"},
        {"func_door", "\"_tb_id\" \"9\" \"_tb_group\" \"9\"\n"},
    };
    wk_buffer text = wk_write_floor();
    for (int i = 0; i < (int)WK_COUNT(entities); i++) {
        wk_write_entity(&text, entities[i][0], entities[i][1]);
        wk_write_box(&text, wk_vec(i * 20, 0, 10), wk_vec(i * 20 + 10, 10, 20), "a");
    }
    wk_level *level = wk_finish_level(&text);
    assert_memory_equal(level->spawns, ((bool[]){1, 0, 0, 0, 0, 0, 0, 1}), 8);
    assert_int_equal(level->models[0].face_count, 3 * 6);
    assert_int_equal(level->model_count, 2);
    assert_int_equal(wk_fill_at(level, wk_vec(5, 5, 15)), WK_FILL_SOLID);
    assert_int_equal(wk_fill_at(level, wk_vec(25, 5, 15)), WK_FILL_PASSABLE);
    wk_level_free(level);
}

TEST(bad_brushes_are_warnings) {
    wk_buffer text = wk_write_floor(), lines = {};
    wk_write_box(&text, wk_vec(9, 9, 9), wk_vec(0, 0, 0), "inverted");
    wk_print(&text, "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) open 0 0 0 1 1\n}\n}\n");
    const wk_report report = wk_report_into(&lines);
    wk_level *level = wk_level_load("a.map", text.data, text.size, &report, nullptr);
    assert_contains(wk_buffer_text(&lines), "a.map:11: warning: this brush encloses no space");
    assert_contains(wk_buffer_text(&lines), "a.map:19: warning: this brush is open");
    assert_int_equal(level->texture_count, 1);
    wk_level_free(level);
    wk_buffer_free(&text);
    wk_buffer_free(&lines);
}

// Cut in full, these would make a million faces.
TEST(a_lattice_of_thousands_of_bars_has_a_bounded_cost) {
    enum { BARS = 2000 };
    wk_buffer text = wk_write_floor();
    for (int i = 0; i < BARS; i += 2) {
        wk_write_box(&text, wk_vec(i * 4, 0, 0), wk_vec(i * 4 + 2, 4 * BARS, 8), "a");
        wk_write_box(&text, wk_vec(0, i * 4, 0), wk_vec(4 * BARS, i * 4 + 2, 8), "a");
    }
    wk_level *level = wk_finish_level(&text);
    assert_in_range(level->models[0].face_count, 4 * BARS, 50 * BARS);
    wk_level_free(level);
}

RUN_TESTS(cmocka_unit_test(hidden_and_doubled_faces_go), cmocka_unit_test(textures_say_what_fills_a_brush),
          cmocka_unit_test(random_heaps_show_exactly_their_outside_with_no_t_junctions),
          cmocka_unit_test(a_floor_stays_one_face_under_pillars),
          cmocka_unit_test(textures_are_projected_as_editors_do), cmocka_unit_test(an_origin_brush_is_the_pivot),
          cmocka_unit_test(groups_join_the_world_unless_their_layer_is_omitted),
          cmocka_unit_test(bad_brushes_are_warnings),
          cmocka_unit_test(a_lattice_of_thousands_of_bars_has_a_bounded_cost))
