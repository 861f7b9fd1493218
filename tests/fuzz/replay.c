/// Stands in for libFuzzer in ordinary builds: runs a target on each saved case, whole and cut short.
#include "base/files.h"
#include "base/text.h"
#include "fuzz.h"

#include <stdio.h>

enum { CUTS = 16, MAX_CASE = 1 << 20 };

static void replay(const wk_buffer *contents) {
    for (size_t cut = 1; cut <= CUTS; cut++) {
        // A block of the exact size lets ASan see a read past the end.
        const size_t size = contents->size * cut / CUTS;
        uint8_t *exact = wk_alloc(size, 1);
        memcpy(exact, contents->data, size);
        LLVMFuzzerTestOneInput(exact, size);
        free(exact);
    }
}

int main(int argc, char **argv) {
    wk_names names = wk_list_folder(argc == 2 ? argv[1] : "");
    wk_buffer contents = {};
    wk_error err;
    bool ok = names.count > 0 || wk_fail(&err, WK_NOWHERE, "expected a folder of cases");
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = wk_format("%s/%s", argv[1], names.items[i]);
        puts(path);
        ok = wk_read_file(path, MAX_CASE, &contents, &err);
        if (ok)
            replay(&contents);
        free(path);
    }
    if (!ok)
        wk_note_error(nullptr, WK_ERROR, &err);
    wk_buffer_free(&contents);
    wk_names_free(&names);
    return !ok;
}
