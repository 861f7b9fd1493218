/// Limits wrong passwords from one address: five, then one every twelve seconds.
#pragma once

#include "base/clock.h"
#include "base/rate.h"

/// Zeroed is ready. Its size is fixed, so addresses with the same hash share their tries.
typedef struct {
    wk_rate failures[4096];
} wk_tries;

typedef enum { WK_TRY_RIGHT, WK_TRY_WRONG, WK_TRY_TOO_SOON } wk_try_result;

/// Past the limit the answer is the same for any password, so that guessing on teaches nothing.
wk_try_result wk_try_password(wk_tries *tries, const char *address, const char *given, const char *right, int64_t now);
