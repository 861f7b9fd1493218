#include "support/test.h"

#include "base/files.h"
#include "base/text.h"

#include <ftw.h>
#include <stdio.h>

#define CORPUS "../shared/corpus"

void wk_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text);
        _fail(file, line);
    }
}

void wk_assert_ok(bool ok, const wk_error *err, const char *file, int line) {
    if (!ok) {
        print_error("%s\n", err->text);
        _fail(file, line);
    }
}

char *wk_make_scratch(void) {
    char *folder = wk_copy_text(P_tmpdir "/welkin test XXXXXX");
    assert_non_null(mkdtemp(folder));
    return folder;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

void wk_remove_scratch(char *folder) {
    assert_int_equal(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    free(folder);
}

char *wk_write_scratch(const char *folder, const char *name, const char *text) {
    char *path = wk_format("%s/%s", folder, name);
    wk_error err;
    assert_ok(wk_write_file(path, text, strlen(text), 0, &err), &err);
    return path;
}

char *wk_corpus_path(const char *name) {
    if (!wk_is_folder(CORPUS)) {
        print_message("skipped: no corpus at " CORPUS "\n");
        skip();
    }
    return wk_format(CORPUS "/%s", name);
}
