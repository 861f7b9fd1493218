/// Text files that list names: bans, administrators and known servers. A line is a name (a key or an address), then
/// any note; `#` starts a comment line. Names ignore case. A file that is absent lists nothing.
#pragma once

#include "base/bytes.h"
#include "base/table.h"
#include "secure/keys.h"

#define WK_ROSTER_MAX_SIZE (16 << 20)

/// Start from `{.path = ...}`, a heap string that it then owns.
typedef struct {
    char *path;
    /// Says why a name could never match, for a warning, or gives nullptr. May be nullptr.
    const char *(*fault_of)(const char *name);
    uint64_t stamp;
    wk_buffer text;
    wk_table notes; ///< Into `text`.
} wk_roster;

void wk_roster_free(wk_roster *roster);
/// Reads the file if it has changed, so that edits by hand apply at once. On failure the old entries stay.
bool wk_roster_refresh(wk_roster *roster, wk_error *err);
/// The name's note, or nullptr if it is not listed. Good until the next refresh or change.
const char *wk_roster_find(const wk_roster *roster, const char *name);
/// Lists the name with this note, or with a nullptr note takes it off. The file is replaced atomically and keeps every
/// other line, those that other programs have just written too.
bool wk_roster_set(wk_roster *roster, const char *name, const char *note, wk_error *err);
/// Appends a line for each entry.
void wk_roster_print(const wk_roster *roster, wk_buffer *out);

/// Trusts and remembers the key of a server that is new at "HOST:PORT". Fails, saying what to do, if it has changed.
bool wk_trust_server(const char *path, const char *address, const wk_public_key *key, wk_error *err);
