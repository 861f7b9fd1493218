#include "fixture.h"

#include "base/files.h"
#include "base/text.h"

static void count_conversion(void *context, const char *, double) {
    ((asset_fixture *)context)->conversions++;
}

asset_fixture *fixture_open(void) {
    asset_fixture *fixture = WK_NEW(asset_fixture, 1);
    fixture->folder = wk_make_scratch();
    char *game = wk_format("%s/game", fixture->folder), *cache = wk_format("%s/cache", fixture->folder);
    assert_true(wk_make_folders(game, nullptr));
    setenv("XDG_CACHE_HOME", cache, 1);
    fixture->search = wk_search_new(&(wk_search_folders){.game = game});
    fixture->loader = wk_loader_new(fixture->search);
    wk_loader_on_progress(fixture->loader, count_conversion, fixture);
    free(game);
    free(cache);
    return fixture;
}

void fixture_close(asset_fixture *fixture) {
    wk_loader_free(fixture->loader);
    wk_search_free(fixture->search);
    wk_remove_scratch(fixture->folder);
    free(fixture);
}

void fixture_write(const asset_fixture *fixture, const char *name, const void *data, size_t size) {
    char *path = wk_format("%s/game/%s", fixture->folder, name);
    wk_error err;
    assert_ok(wk_write_file(path, data, size, 0, &err), &err);
    free(path);
}

void fixture_write_text(const asset_fixture *fixture, const char *name, const char *text) {
    fixture_write(fixture, name, text, strlen(text));
}

void fixture_write_png(const asset_fixture *fixture, const char *name, uint32_t color) {
    char *path = wk_format("%s/game/%s", fixture->folder, name);
    wk_error err;
    assert_ok(wk_png_write(path, (uint32_t[]){color, color, color, color}, 2, 2, 2, WK_PIXELS_RGBA, &err), &err);
    free(path);
}

wk_image *fixture_image(const asset_fixture *fixture, const char *name) {
    wk_error err;
    wk_image *image = wk_load_image(fixture->loader, name, &err);
    assert_ok(image != nullptr, &err);
    return image;
}

wk_model *fixture_model(const asset_fixture *fixture, const char *name) {
    wk_error err;
    wk_model *model = wk_load_model(fixture->loader, name, &err);
    assert_ok(model != nullptr, &err);
    return model;
}

void fixture_expect_refusal(const asset_fixture *fixture, const char *name, const char *cause) {
    wk_error err;
    assert_null(wk_load_asset(fixture->loader, name, &err));
    assert_contains(err.text, name);
    assert_contains(err.text, cause);
}
