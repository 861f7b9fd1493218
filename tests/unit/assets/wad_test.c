#include "assets/map_textures.h"
#include "base/bytes.h"
#include "fixture.h"

enum { SIDE = 8, MIP_BYTES = SIDE * SIDE * 85 / 64, PALETTE_BYTES = 768 };

/// Entry i is (i, tint, 0).
static void put_palette(wk_buffer *file, uint8_t tint) {
    for (int i = 0; i < WK_PALETTE_COLORS; i++)
        wk_put(file, (uint8_t[]){(uint8_t)i, tint, 0}, 3);
}

static void put_entry(wk_buffer *file, uint32_t offset, uint32_t size, uint32_t type, const char *name) {
    wk_put(file, (uint32_t[]){offset, size, size, type}, 16);
    strncpy((char *)wk_buffer_extend(file, 16), name, 16);
}

/// One texture whose first pixels are 5, 230 and 255. A WAD2 with a `tint` holds a palette entry.
static void write_wad(const asset_fixture *f, const char *file_name, int version, const char *texture, uint8_t tint) {
    wk_buffer file = {};
    wk_print(&file, "WAD%d", version);
    wk_put(&file, (uint32_t[]){2, 12}, 8);
    put_entry(&file, 76, 40 + MIP_BYTES + 2 + PALETTE_BYTES, version == 3 ? 0x43 : 0x44, texture);
    put_entry(&file, 76 + 40 + MIP_BYTES + 2, PALETTE_BYTES, tint ? 0x40 : 0x42, "PALETTE");
    wk_put(&file, (uint32_t[10]){[4] = SIDE, SIDE, 40}, 40);
    wk_put(&file, (uint8_t[MIP_BYTES]){5, 230, 255}, MIP_BYTES);
    wk_put_u16(&file, WK_PALETTE_COLORS);
    put_palette(&file, tint);
    fixture_write(f, file_name, file.data, file.size);
    wk_buffer_free(&file);
}

static wk_image *load(const asset_fixture *f, const char *wad_key, const char *name) {
    wk_map_textures *textures = wk_map_textures_open(f->search, f->loader, wad_key);
    wk_error err;
    wk_image *image = wk_map_textures_load(textures, name, &err);
    assert_int_equal(wk_map_textures_has(textures, name), image != nullptr);
    wk_map_textures_close(textures);
    return image;
}

static void expect_first_pixel(const asset_fixture *f, const char *wad_key, const char *name, uint32_t color) {
    wk_image *image = load(f, wad_key, name);
    assert_int_equal(image->pixels[0], color);
    wk_image_free(image);
}

TEST(wads_come_in_order_and_before_loose_files) {
    asset_fixture *f = fixture_open();
    write_wad(f, "a.wad", 3, "WALL", 1);
    write_wad(f, "b.wad", 3, "wall", 2);
    fixture_write_text(f, "broken.wad", "WAD3");
    fixture_write_png(f, "textures/wall.png", 3);
    fixture_write_png(f, "textures/#water.png", 4);
    expect_first_pixel(f, "absent.wad;broken.wad; b.wad;a.wad;", "Wall", wk_rgba(5, 2, 0, 255));
    expect_first_pixel(f, nullptr, "wall", 3);
    expect_first_pixel(f, "a.wad", "*water", 4);
    assert_null(load(f, "a.wad", "floor"));
    fixture_close(f);
}

TEST(a_wad2_takes_the_palette_file_or_else_its_own) {
    asset_fixture *f = fixture_open();
    write_wad(f, "a.wad", 2, "wall", 9);
    expect_first_pixel(f, "a.wad", "wall", wk_rgba(5, 9, 0, 255));
    wk_buffer palette = {};
    put_palette(&palette, 7);
    fixture_write(f, "gfx/palette.lmp", palette.data, palette.size);
    expect_first_pixel(f, "a.wad", "wall", wk_rgba(5, 7, 0, 255));
    wk_buffer_free(&palette);
    fixture_close(f);
}

TEST(holes_and_fullbrights_are_marked) {
    asset_fixture *f = fixture_open();
    write_wad(f, "a.wad", 2, "{fence", 9);
    wk_image *image = load(f, "a.wad", "{fence"), *glow = wk_image_glow(image);
    assert_true(image->has_alpha);
    assert_int_equal(image->pixels[2], 0);
    assert_int_equal(glow->pixels[0], wk_rgba(0, 0, 0, 255));
    assert_int_equal(glow->pixels[1], wk_rgba(230, 9, 0, 255));
    wk_image_free(glow);
    wk_image_free(image);
    fixture_close(f);
}

RUN_TESTS(cmocka_unit_test(wads_come_in_order_and_before_loose_files),
          cmocka_unit_test(a_wad2_takes_the_palette_file_or_else_its_own),
          cmocka_unit_test(holes_and_fullbrights_are_marked))
