/// Whole files, folders and paths. Returned strings are the caller's to free.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"

/// Replaces the buffer's contents with a regular file's. Refuses one of more than `limit` bytes unread.
bool wk_read_file(const char *path, size_t limit, wk_buffer *contents, wk_error *err);
/// As wk_read_file, less a byte order mark. Refuses UTF-16 and other files that hold zero bytes.
bool wk_read_text(const char *path, size_t limit, wk_buffer *contents, wk_error *err);

enum {
    WK_WRITE_DURABLE = 1, ///< On the disk before the call returns: for what users would miss.
    WK_WRITE_PRIVATE = 2, ///< Readable by the owner alone.
    WK_WRITE_NEW = 4,     ///< Fails, with errno EEXIST, rather than replace a file.
};
/// Makes the folders, then writes all or nothing: a crash or a full disk leaves the old file whole.
/// A replaced file keeps its permissions, and a symbolic link to it stays a link.
bool wk_write_file(const char *path, const void *data, size_t size, int flags, wk_error *err);
bool wk_make_folders(const char *path, wk_error *err);

bool wk_is_file(const char *path);
bool wk_is_folder(const char *path);
/// Differs whenever the file has been written or replaced; 0 if it is absent.
uint64_t wk_file_stamp(const char *path);

typedef WK_ARRAY(char *) wk_names;
/// The sorted names in a folder, without "." and "..". Empty if it cannot be read.
wk_names wk_list_folder(const char *path);
void wk_names_free(wk_names *names);

/// What follows the last slash or backslash, inside `path`.
const char *wk_path_name(const char *path);
/// The name's last dot and what follows, or "", inside `path`.
const char *wk_path_extension(const char *path);
/// The name without its extension.
char *wk_path_stem(const char *path);
/// What comes before the last slash, or ".".
char *wk_path_folder(const char *path);

typedef enum { WK_USER_CONFIG, WK_USER_DATA, WK_USER_CACHE } wk_user_folder;
/// `name` inside Welkin's XDG folder of that kind. Nothing is created.
char *wk_user_path(wk_user_folder folder, const char *name);
/// A program that is installed beside the running one.
char *wk_program_path(const char *name);
/// `name` among the stock files (maps/, mods/, fgd/): share/welkin beside the programs' folder, in the build tree too.
char *wk_stock_path(const char *name);
