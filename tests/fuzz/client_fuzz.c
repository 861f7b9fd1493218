// All that a server can send, as a recording without its header.
#include "base/clock.h"
#include "base/text.h"
#include "connection/connection.h"
#include "fuzz.h"
#include "net/link.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_buffer demo = {};
    wk_put_string(&demo, "Welkin demo");
    wk_put_u32(&demo, WK_PROTOCOL_VERSION);
    wk_put(&demo, data, size);
    const int file = memfd_create("demo", MFD_CLOEXEC);
    if (write(file, demo.data, demo.size) != (ssize_t)demo.size)
        abort();
    char *address = wk_format(WK_REPLAY_PREFIX "/proc/self/fd/%d", file);
    wk_settings *settings = wk_settings_create();
    wk_connection *connection = wk_connection_open(&(wk_connection_options){address, settings}, nullptr);
    for (int64_t now = 1; now < 4 * WK_SECOND; now += WK_SECOND / 5) {
        wk_connection_control(connection, &(wk_move_command){.forward = now > 3 * WK_SECOND ? 127 : 0});
        wk_connection_poll(connection, now);
        if (!isfinite(wk_length(wk_connection_view(connection, now)->eye)))
            abort();
    }
    wk_connection_close(connection);
    wk_settings_destroy(settings);
    free(address);
    close(file);
    wk_buffer_free(&demo);
    return 0;
}
