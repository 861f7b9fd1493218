/// What every other Welkin header needs.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define WK_VERSION "0.1.0"

/// Marks a function that the engine's programs export to mods.
#ifdef WK_ENGINE
#define WK_API __attribute__((visibility("default")))
#else
// Weak, so that a mod with client code in it still loads into the dedicated server, which has no client functions.
#define WK_API __attribute__((weak, visibility("default")))
#endif
/// Has the compiler check a printf-style call.
#define WK_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
/// The number of items in an array whose size the compiler knows.
#define WK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef enum { WK_INFO, WK_WARNING, WK_ERROR } wk_severity;

/// Writes one line to the log. Control characters are escaped, so text from players cannot forge lines.
WK_API void wk_log(wk_severity severity, const char *format, ...) WK_PRINTF(2, 3);
