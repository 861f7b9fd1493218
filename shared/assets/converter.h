// The loader's side of the converter: one child process that serves many files, started again after a crash.
#pragma once

#include "assets/loader.h"
#include "base/bytes.h"

#include <sys/types.h>

/// The caps on converting one file.
enum {
    WK_CONVERTER_CPU_SECONDS = 20,
    WK_CONVERTER_WALL_SECONDS = 120,
    WK_CONVERTER_MEGABYTES = 2048,
};

/// Zeroed is not yet running.
typedef struct {
    const char *mod; // The folder of the mod whose interpreters it loads as it starts, or nullptr.
    pid_t process;
    int socket;
    wk_loader_progress *progress;
    void *progress_context;
} wk_converter;

/// Gives the converter a file that the asset names. With nullptr `contents`, says only whether there is one.
typedef bool wk_file_supplier(void *context, const char *reference, wk_buffer *contents);

typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
    wk_file_supplier *supply;
    void *context;
} wk_conversion;

/// Replaces `packed` with the converted asset, not yet checked. The error names the asset.
bool wk_converter_run(wk_converter *converter, const wk_conversion *job, wk_buffer *packed, wk_error *err);
/// Returns the child's wait status, or 0 if there was none.
int wk_converter_stop(wk_converter *converter);
