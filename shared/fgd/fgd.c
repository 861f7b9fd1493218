// Following includes and base classes.
#include "base/files.h"
#include "base/text.h"
#include "fgd/parser.h"

typedef struct {
    wk_fgd *fgd;
    const wk_report *report;
    char *root;    ///< The first file's real folder, with a final slash. nullptr when there are no files.
    wk_table read; ///< Real paths.
    size_t bytes;
} reading;

static wk_fgd_includer include;

static bool add_file(reading *job, const char *path, wk_error *err) {
    wk_buffer text = {};
    bool ok = wk_read_text(path, WK_FGD_MAX_BYTES, &text, err);
    job->bytes += text.size;
    if (ok && (job->bytes > WK_FGD_MAX_BYTES || job->read.count > WK_FGD_MAX_FILES))
        ok = wk_fail(err, WK_IN_FILE(path), "an FGD may have %u MB in %d files", WK_FGD_MAX_BYTES >> 20,
                     WK_FGD_MAX_FILES);
    const char *name = wk_arena_text(&job->fgd->memory, path);
    ok = ok && wk_fgd_add_text(job->fgd, name, wk_buffer_text(&text), include, job, err);
    wk_buffer_free(&text);
    return ok;
}

/// FGDs are written on Windows, where backslashes and letter case do not matter.
static char *included_path(const char *including, const char *name) {
    char *path = wk_path_folder(including), *parts = wk_copy_text(name), *rest = parts;
    for (const char *part; (part = strsep(&rest, "/\\"));) {
        wk_names names = wk_list_folder(path);
        const char *spelling = part;
        WK_EACH (candidate, names)
            if (wk_same(*candidate, part) && (spelling == part || strcmp(*candidate, part) == 0))
                spelling = *candidate;
        char *longer = wk_format("%s/%s", path, spelling);
        wk_names_free(&names);
        free(path);
        path = longer;
    }
    free(parts);
    return path;
}

static bool include(void *context, const char *name, wk_where where, wk_error *err) {
    reading *job = context;
    char *path = job->root && strlen(name) < WK_FGD_MAX_NAME ? included_path(where.file, name) : nullptr;
    char *real = path ? realpath(path, nullptr) : nullptr;
    bool ok = true;
    if (!real)
        wk_note(job->report, WK_WARNING, where, "cannot find the included file \"%s\"", name);
    else if (strncmp(real, job->root, strlen(job->root)) != 0)
        wk_note(job->report, WK_WARNING, where, "skipped \"%s\", which is outside the FGD's folder", name);
    else if (!wk_table_insert(&job->read, real)->number++)
        ok = add_file(job, path, err);
    free(path);
    free(real);
    return ok;
}

static reading begin(const wk_report *report) {
    wk_fgd *fgd = WK_NEW(wk_fgd, 1);
    fgd->classes.ignore_case = fgd->bases.ignore_case = true;
    return (reading){.fgd = fgd, .report = report};
}

static wk_fgd *finish(reading *job, bool ok) {
    free(job->root);
    wk_table_free(&job->read);
    if (ok)
        return job->fgd;
    wk_fgd_free(job->fgd);
    return nullptr;
}

wk_fgd *wk_fgd_read(const char *path, const wk_report *report, wk_error *err) {
    reading job = begin(report);
    char *folder = wk_path_folder(path), *real_folder = realpath(folder, nullptr), *real = realpath(path, nullptr);
    if (real && real_folder) {
        job.root = wk_format("%s%s", real_folder, real_folder[1] ? "/" : "");
        wk_table_insert(&job.read, real)->number = 1;
    }
    free(folder);
    free(real_folder);
    free(real);
    return finish(&job, add_file(&job, path, err));
}

wk_fgd *wk_fgd_parse(const char *name, const char *text, const wk_report *report, wk_error *err) {
    reading job = begin(report);
    name = wk_arena_text(&job.fgd->memory, name);
    return finish(&job, wk_fgd_add_text(job.fgd, name, wk_skip_bom(text), include, &job, err));
}

void wk_fgd_free(wk_fgd *fgd) {
    if (!fgd)
        return;
    wk_table_free(&fgd->classes);
    wk_table_free(&fgd->bases);
    wk_arena_free(&fgd->memory);
    free(fgd);
}

static const wk_fgd_class *find_base(const wk_fgd *fgd, const char *name) {
    const wk_fgd_class *base = wk_table_get(&fgd->bases, name);
    return base ? base : wk_table_get(&fgd->classes, name);
}

/// Breadth first, so the nearest definition of a key wins, and bases that name each other do no harm.
wk_table wk_fgd_keys(const wk_fgd *fgd, const wk_fgd_class *cls) {
    wk_table keys = {.ignore_case = true}, queued = {.ignore_case = true};
    WK_ARRAY(const wk_fgd_class *) queue = {};
    WK_PUSH(queue, cls);
    for (size_t next = 0; next < queue.count; next++) {
        const wk_fgd_class *from = queue.items[next];
        for (size_t i = from->key_count; i-- > 0;) {
            wk_table_entry *entry = wk_table_insert(&keys, from->keys[i].name);
            entry->pointer = entry->pointer ? entry->pointer : (void *)&from->keys[i];
        }
        for (const char *const *name = from->bases; *name; name++)
            if (find_base(fgd, *name) && !wk_table_insert(&queued, *name)->number++)
                WK_PUSH(queue, find_base(fgd, *name));
    }
    WK_RELEASE(queue);
    wk_table_free(&queued);
    return keys;
}
