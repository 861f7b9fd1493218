/// What strangers can send to the query and RCON ports, and to a client that lists servers.
#include "admin/rcon_frame.h"
#include "fuzz.h"
#include "query/a2s.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_a2s_query query;
    uint32_t challenge;
    wk_a2s_info info;
    wk_rcon_frame frame;
    wk_buffer reply = {}, datagram = {};
    wk_a2s_read_request(data, size, &query, &challenge);
    wk_a2s_read_challenge(data, size, &challenge);
    if (wk_a2s_read_info(data, size, &info))
        wk_a2s_put_info(&reply, &info);
    for (int used; (used = wk_rcon_read(data, size, &frame)) > 0; data += used, size -= (size_t)used)
        wk_rcon_put(&reply, &frame, 100);
    for (int part = 0; wk_a2s_part(&reply, 1, part, &datagram);)
        part++;
    wk_buffer_free(&datagram);
    wk_buffer_free(&reply);
    return 0;
}
