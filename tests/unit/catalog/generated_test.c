// Files that are generated from the class tables must be up to date.
#include "base/files.h"
#include "catalog/catalog.h"
#include "entity/fgd_write.h"
#include "entity/reference_write.h"
#include "support/test.h"

static void assert_current(const char *path, wk_buffer *expected, const char *command) {
    wk_buffer file = {};
    wk_error err;
    assert_ok(wk_read_text(path, 1 << 24, &file, &err), &err);
    if (strcmp(wk_buffer_text(&file), wk_buffer_text(expected)) != 0)
        fail_msg("%s is stale: run build/bin/welkin %s > %s", path, command, path);
    wk_buffer_free(&file);
    wk_buffer_free(expected);
}

TEST(generated_files_are_current) {
    wk_catalog catalog;
    wk_error err;
    assert_ok(wk_catalog_open(&catalog, nullptr, nullptr, &err), &err);
    wk_buffer text = {};
    wk_fgd_write(catalog.classes, WK_FGD_TRENCHBROOM, &text);
    assert_current("fgd/welkin.fgd", &text, "fgd");
    wk_reference_write(catalog.classes, &text);
    assert_current("docs/entities.md", &text, "fgd --reference");
    wk_catalog_close(&catalog);
}

RUN_TESTS(cmocka_unit_test(generated_files_are_current))
