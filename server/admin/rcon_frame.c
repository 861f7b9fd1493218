#include "admin/rcon_frame.h"

/// The id, the type and two zero bytes.
enum { OVERHEAD = 10 };

int wk_rcon_read(const uint8_t *data, size_t size, wk_rcon_frame *frame) {
    wk_reader stream = wk_reader_of(data, size);
    const uint32_t length = wk_take_u32(&stream);
    if (!stream.failed && (length < OVERHEAD || length > OVERHEAD + WK_RCON_MAX_BODY))
        return -1;
    wk_reader contents = wk_reader_of(wk_take(&stream, length, 1), length);
    if (stream.failed)
        return 0;
    frame->id = wk_take_u32(&contents);
    frame->type = wk_take_u32(&contents);
    frame->body = wk_take_string(&contents);
    return contents.failed ? -1 : (int)stream.position;
}

void wk_rcon_put(wk_buffer *out, const wk_rcon_frame *frame, size_t most) {
    const char *rest = frame->body;
    do {
        const size_t size = strnlen(rest, most);
        wk_put_u32(out, (uint32_t)size + OVERHEAD);
        wk_put_u32(out, frame->id);
        wk_put_u32(out, frame->type);
        wk_put(out, rest, size);
        wk_put_u16(out, 0);
        rest += size;
    } while (*rest);
}
