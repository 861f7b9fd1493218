// Messages between a loader and its converter, over a socket that is the converter's standard input.
// The converter opens no file: it asks for each, so a file cannot lead it out of the asset folders.
#pragma once

#include "base/bytes.h"

typedef enum {
    WK_CHANNEL_CLOSED, // Not a message: the other end has gone, or sent nonsense.
    // To the converter.
    WK_CHANNEL_NAME,    // Of the asset to convert. Its FILE follows.
    WK_CHANNEL_FILE,    // Contents; none in answer to a PROBE.
    WK_CHANNEL_NO_FILE, //
    // From the converter.
    WK_CHANNEL_READ,   // Wants a file that the asset names.
    WK_CHANNEL_PROBE,  // Wants to know only whether it exists.
    WK_CHANNEL_ASSET,  // The packed result.
    WK_CHANNEL_FAILED, // The error's text.
} wk_channel_message;

/// Blocks until the message is sent. False if the other end has gone.
bool wk_channel_send(int socket, wk_channel_message message, const void *payload, size_t size);

/// Blocks until a whole message has come, and replaces the buffer's contents with its payload.
wk_channel_message wk_channel_receive(int socket, wk_buffer *payload);
