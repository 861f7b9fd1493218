#include "fgd/fgd.h"
#include "fuzz.h"

static void ignore(void *context, wk_severity severity, wk_where where, const char *line) {
    (void)context;
    (void)severity;
    (void)where;
    (void)line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = wk_copy(data, size);
    wk_fgd *fgd = wk_fgd_parse("fuzz.fgd", text, &(wk_report){ignore}, NULL);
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
