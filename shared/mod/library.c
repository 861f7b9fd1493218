#include "mod/library.h"

#include "base/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGEST_LIBRARY ((size_t)512 << 20)

/// The loader maps a file unchecked, so one that the linker has not finished would crash us. Sections come last.
static bool is_whole(const wk_buffer *bytes) {
    ElfW(Ehdr) header;
    wk_reader reader = wk_reader_of(bytes->data, bytes->size);
    wk_take_into(&reader, &header, sizeof header);
    wk_seek(&reader, header.e_shoff);
    wk_take(&reader, header.e_shnum, sizeof(ElfW(Shdr)));
    return !reader.failed && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
}

/// The loader knows libraries by path, and the copy's stays unique while it is open.
static bool load_copy(wk_library *library, const char *path, const wk_buffer *bytes, wk_error *err) {
    const int copy = memfd_create("welkin-mod", MFD_CLOEXEC);
    char *name = wk_format("/proc/%d/fd/%d", (int)getpid(), copy);
    if (copy < 0 || write(copy, bytes->data, bytes->size) != (ssize_t)bytes->size) {
        wk_fail(err, WK_IN_FILE(path), "cannot copy it: %s", strerror(errno));
    } else if (!(library->handle = dlopen(name, RTLD_NOW | RTLD_LOCAL))) {
        const char *cause = dlerror();
        wk_fail(err, WK_IN_FILE(path), "%s", wk_starts_with(cause, name) ? cause + strlen(name) + 2 : cause);
    }
    free(name);
    library->copy = copy;
    if (!library->handle && copy >= 0)
        close(copy);
    return library->handle;
}

static bool find_entry(wk_library *library, const char *path, wk_error *err) {
    library->mod = dlsym(library->handle, "wk_mod_entry");
    if (!library->mod)
        return wk_fail(err, WK_IN_FILE(path), "it has no entry point; list its classes with WK_MOD(...)");
    if (library->mod->abi != WK_ABI_VERSION)
        return wk_fail(err, WK_IN_FILE(path), "built for API version %u, but this Welkin has version %d; rebuild it",
                       library->mod->abi, WK_ABI_VERSION);
    return true;
}

bool wk_library_open(wk_library *library, const wk_mod_folder *folder, wk_error *err) {
    *library = (wk_library){};
    if (!*folder->library)
        return true;
    char *path = wk_mod_library_path(folder);
    wk_buffer bytes = {};
    bool ok = wk_is_file(path) || wk_fail(err, WK_IN_FILE(path), "not built yet; run `welkin build` on the mod");
    ok = ok && wk_read_file(path, LARGEST_LIBRARY, &bytes, err);
    ok = ok && (is_whole(&bytes) || wk_fail(err, WK_IN_FILE(path), "not a whole shared library"));
    ok = ok && load_copy(library, path, &bytes, err) && find_entry(library, path, err);
    if (!ok)
        wk_library_close(library);
    wk_buffer_free(&bytes);
    free(path);
    return ok;
}

void wk_library_close(wk_library *library) {
    if (library->handle) {
        dlclose(library->handle);
        close(library->copy);
    }
    *library = (wk_library){};
}
