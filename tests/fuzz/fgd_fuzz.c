#include "fgd/fgd.h"
#include "fuzz.h"

static void ignore(void *, wk_severity, wk_where, const char *) {
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = wk_copy(data, size);
    wk_fgd *fgd = wk_fgd_parse("fuzz.fgd", text, &(wk_report){ignore}, nullptr);
    for (size_t i = 0; fgd && i < fgd->classes.capacity; i++) {
        if (!fgd->classes.slots[i].name)
            continue;
        wk_table keys = wk_fgd_keys(fgd, fgd->classes.slots[i].pointer);
        wk_table_free(&keys);
    }
    wk_fgd_free(fgd);
    free(text);
    return 0;
}
