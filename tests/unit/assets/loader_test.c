#include "assets/cache.h"
#include "base/files.h"
#include "base/text.h"
#include "fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const char TRIANGLE[] = "mtllib a.mtl\nusemtl hull\nv 0 0 0\nv 1 0 0\nv 0 2 3\nvt 0 0\nf 1/1 2/1 3/1";

static void expect_color(const asset_fixture *fixture, const char *name, uint32_t color) {
    wk_image *image = fixture_image(fixture, name);
    assert_int_equal(image->pixels[0], color);
    wk_image_free(image);
}

TEST(content_is_converted_once) {
    asset_fixture *f = fixture_open();
    fixture_write_png(f, "a.png", 0x80112233);
    fixture_write_png(f, "copy/a.png", 0x80112233);
    expect_color(f, "a.png", 0x80112233);
    assert_true(f->conversions > 0);
    f->conversions = 0;
    expect_color(f, "a.png", 0x80112233);
    expect_color(f, "copy/a.png", 0x80112233);
    assert_int_equal(f->conversions, 0);
    fixture_write_png(f, "a.png", 0xff445566);
    expect_color(f, "a.png", 0xff445566);
    fixture_close(f);
}

TEST(a_damaged_cache_is_a_miss) {
    asset_fixture *f = fixture_open();
    fixture_write_png(f, "a.png", 0xff112233);
    expect_color(f, "a.png", 0xff112233);
    char *folder = wk_user_path(WK_USER_CACHE, "assets");
    wk_names names = wk_list_folder(folder);
    assert_int_equal(names.count, 1);
    char *path = wk_format("%s/%s", folder, names.items[0]);
    wk_buffer entry = {};
    assert_true(wk_read_file(path, SIZE_MAX, &entry, nullptr));
    for (size_t i = 0; i < entry.size; i += 37) {
        entry.data[i] ^= 0x40;
        assert_true(wk_write_file(path, entry.data, i % 2 ? entry.size : i, 0, nullptr));
        expect_color(f, "a.png", 0xff112233);
        entry.data[i] ^= 0x40;
    }
    wk_buffer_free(&entry);
    wk_names_free(&names);
    free(path);
    free(folder);
    fixture_close(f);
}

TEST(loading_works_with_no_cache) {
    asset_fixture *f = fixture_open();
    free(wk_write_scratch(f->folder, "cache", "a file where the folder should be"));
    fixture_write_png(f, "a.png", 0xff112233);
    expect_color(f, "a.png", 0xff112233);
    fixture_close(f);
}

TEST(the_cache_keeps_within_its_limit) {
    asset_fixture *f = fixture_open();
    wk_cache cache = wk_cache_open("small");
    cache.limit = 10000;
    wk_buffer entry = {};
    wk_print(&entry, "%1000d", 0);
    for (int i = 0; i < 40; i++) {
        const wk_hash key = wk_hash_of(&i, sizeof i);
        wk_cache_put(&cache, &key, &entry);
    }
    wk_names names = wk_list_folder(cache.folder);
    assert_in_range(names.count, 5, 12);
    wk_names_free(&names);
    wk_buffer_free(&entry);
    wk_cache_close(&cache);
    fixture_close(f);
}

TEST(a_dead_converter_is_replaced) {
    asset_fixture *f = fixture_open();
    fixture_write_png(f, "a.png", 1);
    expect_color(f, "a.png", 1);
    char *path = wk_format("/proc/self/task/%d/children", getpid()), line[64] = "";
    const int children = open(path, O_RDONLY);
    assert_true(children >= 0 && read(children, line, sizeof line - 1) > 0 && close(children) == 0);
    const pid_t child = (pid_t)strtol(line, nullptr, 10);
    assert_true(child > 1);
    kill(child, SIGKILL);
    waitid(P_PID, (id_t)child, &(siginfo_t){}, WEXITED | WNOWAIT);
    fixture_write_png(f, "b.png", 2);
    expect_color(f, "b.png", 2);
    free(path);
    fixture_close(f);
}

TEST(an_obj_is_turned_and_follows_its_materials_file) {
    asset_fixture *f = fixture_open();
    fixture_write_text(f, "models/a.obj", TRIANGLE);
    wk_model_free(fixture_model(f, "models/a.obj"));
    fixture_write_text(f, "models/A.MTL", "\xef\xbb\xbfnewmtl hull\r\n\tKd 1 0 0\r\n");
    wk_model *model = fixture_model(f, "models/a.obj");
    assert_int_equal(model->materials[model->parts[0].material].color, wk_rgba(255, 0, 0, 255));
    assert_memory_equal(model->maxs, ((float[]){3, 1, 2}), sizeof model->maxs);
    assert_float_equal(model->vertices[0].uv[1], 1, 0);
    assert_true(model->vertices[0].normal[0] > 0.5f);
    wk_model_free(model);
    fixture_close(f);
}

static void note_file(void *list, const char *name, const char *path) {
    assert_true(wk_is_file(path));
    wk_print(list, "%s ", name);
}

TEST(a_model_lists_the_files_that_it_needs) {
    asset_fixture *f = fixture_open();
    fixture_write_text(f, "models/a.obj", TRIANGLE);
    fixture_write_text(f, "models/a.mtl", "newmtl hull\nmap_Kd ..\\textures\\hull.png\nmap_Ke C:\\art\\glow.png\n");
    fixture_write_png(f, "textures/hull.png", 1);
    fixture_write_png(f, "models/glow.png", 2);
    for (int warm = 0; warm < 2; warm++) {
        wk_buffer list = {};
        assert_true(wk_loader_visit_files(f->loader, "models/a.obj", note_file, &list, nullptr));
        assert_string_equal(wk_buffer_text(&list), "models/a.obj models/a.mtl textures/hull.png models/glow.png ");
        wk_buffer_free(&list);
    }
    fixture_close(f);
}

TEST(a_model_cannot_read_outside_the_asset_folders) {
    asset_fixture *f = fixture_open();
    char *outside = wk_write_scratch(f->folder, "a.mtl", "newmtl hull\nKd 1 0 0\n");
    char *text = wk_format("mtllib ../a.mtl\nmtllib %s\n%s", outside, TRIANGLE);
    fixture_write_text(f, "b.obj", text);
    wk_model *model = fixture_model(f, "b.obj");
    assert_int_not_equal(model->materials[0].color, wk_rgba(255, 0, 0, 255));
    wk_model_free(model);
    free(text);
    free(outside);
    fixture_close(f);
}

TEST(an_image_is_a_sprite_too) {
    asset_fixture *f = fixture_open();
    fixture_write_png(f, "a.png", 7);
    wk_model *sprite = fixture_model(f, "a.png");
    assert_int_equal(sprite->frame_count, 1);
    assert_float_equal(sprite->frames[0].left, -1, 0);
    assert_int_equal(sprite->textures[0].image.pixels[3], 7);
    wk_model_free(sprite);
    fixture_close(f);
}

TEST(bad_files_are_named) {
    asset_fixture *f = fixture_open();
    fixture_expect_refusal(f, "absent.png", "not found");
    fixture_write_text(f, "empty.png", "");
    fixture_expect_refusal(f, "empty.png", "empty");
    fixture_write_text(f, "short.png", "\x89PNG\r\n\x1a\n");
    fixture_expect_refusal(f, "short.png", "cut short");
    fixture_write(f, "short.tga", (uint8_t[20]){[2] = 2, [12] = 4, [14] = 4, [16] = 24}, 20);
    fixture_expect_refusal(f, "short.tga", "cut short");
    fixture_write(f, "huge.tga", (uint8_t[20]){[2] = 2, [13] = 200, [15] = 200, [16] = 24}, 20);
    fixture_expect_refusal(f, "huge.tga", "limit");
    fixture_write_text(f, "bad.obj", "v 0 0 0\nv 1 0 0\nf 1 2 99\n");
    fixture_expect_refusal(f, "bad.obj", "bad.obj:3: a face uses vertex 99");
    fixture_close(f);
}

RUN_TESTS(cmocka_unit_test(content_is_converted_once), cmocka_unit_test(a_damaged_cache_is_a_miss),
          cmocka_unit_test(loading_works_with_no_cache), cmocka_unit_test(the_cache_keeps_within_its_limit),
          cmocka_unit_test(a_dead_converter_is_replaced),
          cmocka_unit_test(an_obj_is_turned_and_follows_its_materials_file),
          cmocka_unit_test(a_model_lists_the_files_that_it_needs),
          cmocka_unit_test(a_model_cannot_read_outside_the_asset_folders), cmocka_unit_test(an_image_is_a_sprite_too),
          cmocka_unit_test(bad_files_are_named))
