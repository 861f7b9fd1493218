#include "secure/tries.h"

#include "base/hash.h"

#include <sodium.h>
#include <string.h>

#define INTERVAL (12 * WK_SECOND)
enum { BURST = 5 };

wk_try_result wk_try_password(wk_tries *tries, const char *address, const char *given, const char *right, int64_t now) {
    wk_rate *failures = &tries->failures[wk_checksum(address, strlen(address), 0) % WK_COUNT(tries->failures)];
    if (!wk_rate_allows(failures, now, INTERVAL, BURST))
        return WK_TRY_TOO_SOON;
    // Hashes have one length, so comparing them in constant time gives nothing away.
    const wk_hash first = wk_hash_of(given, strlen(given)), second = wk_hash_of(right, strlen(right));
    if (sodium_memcmp(&first, &second, sizeof first) == 0)
        return WK_TRY_RIGHT;
    wk_rate_spend(failures, now, INTERVAL, BURST);
    return WK_TRY_WRONG;
}
