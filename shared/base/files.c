#include "base/files.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(wk_error *err, const char *path, const char *doing) {
    const int cause = errno;
    wk_fail(err, WK_IN_FILE(path), "cannot %s: %s", doing, strerror(cause));
    errno = cause;
    return false;
}

static bool read_open_file(int file, const char *path, size_t limit, wk_buffer *contents, wk_error *err) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return wk_fail(err, WK_IN_FILE(path), "cannot read: not a regular file");
    const size_t size = (size_t)status.st_size;
    if (size > limit)
        return wk_fail(err, WK_IN_FILE(path), "the file has %zu bytes, and the limit is %zu", size, limit);
    uint8_t *bytes = wk_buffer_extend(contents, size);
    size_t done = 0;
    ssize_t step = 1;
    while (done < size && (step = TEMP_FAILURE_RETRY(read(file, bytes + done, size - done))) > 0)
        done += (size_t)step;
    wk_buffer_truncate(contents, done);
    return step >= 0 || fail_with_errno(err, path, "read");
}

bool wk_read_file(const char *path, size_t limit, wk_buffer *contents, wk_error *err) {
    wk_buffer_truncate(contents, 0);
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe would otherwise wait.
    if (file < 0)
        return fail_with_errno(err, path, "read");
    const bool ok = read_open_file(file, path, limit, contents, err);
    close(file);
    return ok;
}

bool wk_read_text(const char *path, size_t limit, wk_buffer *contents, wk_error *err) {
    if (!wk_read_file(path, limit, contents, err))
        return false;
    const char *text = wk_buffer_text(contents);
    if (strlen(text) != contents->size)
        return wk_fail(err, WK_IN_FILE(path), "the file is UTF-16 or binary; save it as UTF-8 text");
    if (wk_skip_bom(text) != text)
        wk_buffer_consume(contents, (size_t)(wk_skip_bom(text) - text));
    return true;
}

static bool fill_and_close(int file, const uint8_t *data, size_t size, bool durable) {
    ssize_t step = 0;
    for (size_t done = 0; done < size && step >= 0; done += (size_t)step)
        step = TEMP_FAILURE_RETRY(write(file, data + done, size - done));
    const bool written = step >= 0 && (!durable || fsync(file) == 0);
    return close(file) == 0 && written;
}

static void sync_folder(const char *path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool replace_file(const char *path, const char *draft, const void *data, size_t size, int flags) {
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, flags & WK_WRITE_PRIVATE ? 0600 : 0666);
    if (file < 0)
        return false;
    struct stat old;
    if (!(flags & WK_WRITE_PRIVATE) && stat(path, &old) == 0)
        fchmod(file, old.st_mode & 0777);
    const bool ok = fill_and_close(file, data, size, flags & WK_WRITE_DURABLE) &&
                    (flags & WK_WRITE_NEW ? link(draft, path) : rename(draft, path)) == 0;
    const int cause = errno;
    unlink(draft);
    errno = cause;
    return ok;
}

bool wk_write_file(const char *path, const void *data, size_t size, int flags, wk_error *err) {
    struct stat status;
    if (!(flags & WK_WRITE_NEW) && stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        // Devices and pipes, such as /dev/null, are written to and never replaced.
        const int file = open(path, O_WRONLY | O_CLOEXEC);
        return (file >= 0 && fill_and_close(file, data, size, false)) || fail_with_errno(err, path, "write");
    }
    char *resolved = realpath(path, nullptr);
    const char *target = resolved ? resolved : path;
    char *folder = wk_path_folder(target);
    char *draft = wk_format("%s/.welkin-%d-%" PRIx64 ".tmp", folder, (int)gettid(), (uint64_t)wk_now());
    const bool ok = wk_make_folders(folder, err) &&
                    (replace_file(target, draft, data, size, flags) || fail_with_errno(err, path, "write"));
    if (ok && (flags & WK_WRITE_DURABLE))
        sync_folder(folder);
    free(draft);
    free(folder);
    free(resolved);
    return ok;
}

bool wk_make_folders(const char *path, wk_error *err) {
    if (wk_is_folder(path))
        return true;
    char *parent = wk_path_folder(path);
    const bool ok = (strcmp(parent, path) == 0 || wk_make_folders(parent, err)) &&
                    (mkdir(path, 0777) == 0 || (errno == EEXIST && wk_is_folder(path)) ||
                     fail_with_errno(err, path, "make the folder"));
    free(parent);
    return ok;
}

bool wk_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool wk_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t wk_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return wk_checksum(facts, sizeof facts, 0) | 1;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

wk_names wk_list_folder(const char *path) {
    wk_names names = {};
    DIR *folder = opendir(path);
    if (!folder)
        return names;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            WK_PUSH(names, wk_copy_text(entry->d_name));
    closedir(folder);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

void wk_names_free(wk_names *names) {
    WK_EACH (name, *names)
        free(*name);
    WK_RELEASE(*names);
}
