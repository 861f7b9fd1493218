#include "assets/channel.h"

#include "assets/asset.h"

#include <errno.h>
#include <sys/socket.h>

typedef struct {
    uint64_t message, size;
} message_header;

static bool transfer(int socket, uint8_t *bytes, size_t size, bool sending) {
    while (size > 0) {
        const ssize_t moved =
            sending ? send(socket, bytes, size, MSG_NOSIGNAL) : recv(socket, bytes, size, MSG_WAITALL);
        if (moved < 0 && errno == EINTR)
            continue;
        if (moved <= 0)
            return false;
        bytes += moved;
        size -= (size_t)moved;
    }
    return true;
}

bool wk_channel_send(int socket, wk_channel_message message, const void *payload, size_t size) {
    message_header header = {message, size};
    return transfer(socket, (uint8_t *)&header, sizeof header, true) &&
           transfer(socket, (uint8_t *)payload, size, true);
}

wk_channel_message wk_channel_receive(int socket, wk_buffer *payload) {
    message_header header = {};
    wk_buffer_truncate(payload, 0);
    if (!transfer(socket, (uint8_t *)&header, sizeof header, false) || header.message > WK_CHANNEL_FAILED ||
        header.size > WK_ASSET_MAX_PACKED_SIZE ||
        !transfer(socket, wk_buffer_extend(payload, header.size), header.size, false))
        return WK_CHANNEL_CLOSED;
    return (wk_channel_message)header.message;
}
