// All that a client can send once it has its keys: packets, each after a byte of its size. A size of 0 is a tick.
#include "base/clock.h"
#include "fuzz.h"
#include "host/server.h"
#include "net/protocol.h"

typedef struct {
    wk_server *server;
    wk_port *port;
    wk_link *link;
    bool closed;
    int64_t now;
} session;

static void on_opened(void *context, wk_link *link) {
    ((session *)context)->link = link;
}

static void on_received(void *, wk_link *, wk_lane, wk_reader) {
}

static void on_closed(void *context, wk_link *, wk_farewell) {
    ((session *)context)->closed = true;
}

static void step(session *s, int64_t duration) {
    s->now += duration;
    wk_port_flush(s->port);
    wk_server_poll(s->server, s->now);
    wk_port_poll(s->port, s->now, 100 * WK_SECOND);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_settings *settings = wk_settings_create();
    session s = {
        wk_server_create(&(wk_server_options){"empty", .settings = settings, .address = "127.0.0.1"}, nullptr)};
    wk_port_options options = {.address = {.port = (uint16_t)wk_server_port(s.server)},
                               .max_packet = 1 << 24,
                               .identity = wk_identity_generate(),
                               .handlers = {&s, on_opened, on_received, on_closed}};
    wk_address_parse("127.0.0.1", &options.address, nullptr);
    s.port = wk_port_call(&options, nullptr);
    while (!s.link && !s.closed)
        step(&s, 1000);
    for (wk_reader input = wk_reader_of(data, size); wk_remaining(&input) && !s.closed;) {
        const size_t wanted = wk_take_u8(&input), length = WK_MIN(wanted, wk_remaining(&input));
        if (length)
            wk_link_send(s.link, WK_LANE_RELIABLE, &(wk_buffer){(uint8_t *)wk_take(&input, length, 1), length},
                         nullptr);
        else
            step(&s, WK_SECOND / 30);
    }
    step(&s, WK_SECOND / 30);
    wk_port_destroy(s.port, "done");
    wk_server_destroy(s.server);
    wk_settings_destroy(settings);
    return 0;
}
