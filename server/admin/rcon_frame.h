/// The frames of Source RCON.
#pragma once

#include "base/bytes.h"

#define WK_RCON_MAX_BODY 4086
/// Ten bytes past what the protocol allows, but rconclt takes any shorter frame for the end of the answer.
#define WK_RCON_FULL_BODY 4096

enum { WK_RCON_OUTPUT = 0, WK_RCON_COMMAND = 2, WK_RCON_LOGIN_RESULT = 2, WK_RCON_LOGIN = 3 };

typedef struct {
    uint32_t id, type;
    const char *body; ///< Inside the bytes that were read.
} wk_rcon_frame;

/// Returns the size of the first frame, 0 if more of it is to come, or -1 if these bytes are not RCON.
int wk_rcon_read(const uint8_t *data, size_t size, wk_rcon_frame *frame);
/// Appends as many frames as the body needs at `most` bytes each, and at least one.
void wk_rcon_put(wk_buffer *out, const wk_rcon_frame *frame, size_t most);
