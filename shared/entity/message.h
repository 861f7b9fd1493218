/// Messages as bytes, the same in both directions. The network carries them without looking inside.
#pragma once

#include "base/memory.h"
#include "entity/classes.h"

#define WK_MAX_MESSAGE_BYTES (256 * 1024)
/// How many entities one message can name.
#define WK_MAX_ADDRESSEES 4096

typedef struct {
    const wk_message_info *info;
    const wk_id *entities; ///< Those that it names: none when it is for the mod
    size_t entity_count;
    const void *data; ///< The message's struct; nullptr for its defaults when writing
} wk_letter;

/// Appends the message. Fails, appending nothing, if it is over a limit.
bool wk_letter_write(const wk_letter *letter, wk_buffer *buffer, wk_error *err);
/// Reads untrusted bytes into the arena. Messages to the server are also checked against their fields' ranges.
bool wk_letter_read(wk_letter *letter, const wk_classes *classes, const void *bytes, size_t size, wk_arena *arena,
                    wk_error *err);
