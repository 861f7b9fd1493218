#include "base/clock.h"
#include "net/link.h"
#include "support/test.h"

#include <enet/enet.h>

#define PATIENCE (120 * WK_SECOND)

typedef struct {
    wk_port *port;
    wk_link *link;
    int received;
    bool closed, deaf;
} side;

static void on_opened(void *context, wk_link *link) {
    ((side *)context)->link = link;
    wk_link_admit(link);
}

static void on_received(void *context, wk_link *, wk_lane, wk_reader) {
    ((side *)context)->received++;
}

static void on_closed(void *context, wk_link *, wk_farewell) {
    ((side *)context)->closed = true;
}

static bool on_datagram(void *context, wk_address, const uint8_t *, size_t) {
    return ((side *)context)->deaf;
}

static void open_side(side *self, wk_port *(*open)(const wk_port_options *, wk_error *), int number) {
    wk_error err;
    self->port = open(&(wk_port_options){{htonl(INADDR_LOOPBACK), (uint16_t)number},
                                         .max_links = 1,
                                         .max_packet = 99,
                                         wk_identity_generate(),
                                         {self, on_opened, on_received, on_closed, on_datagram}},
                      &err);
    assert_ok(self->port, &err);
}

static void talk(side *sides, int64_t give_up) {
    for (side *each = sides; each < sides + 2; each++) {
        wk_port_flush(each->port);
        wk_port_poll(each->port, wk_now(), PATIENCE);
        assert_false(each->closed);
    }
    assert_true(wk_now() < give_up);
    wk_sleep(WK_MILLISECOND);
}

TEST(a_lost_packet_is_sent_again_after_the_wall_clock_has_stepped) {
    side sides[2] = {};
    const int64_t give_up = wk_now() + PATIENCE;
    open_side(&sides[0], wk_port_listen, 0);
    open_side(&sides[1], wk_port_call, wk_port_number(sides[0].port));
    while (!sides[0].link)
        talk(sides, give_up);
    for (int hours = -1; hours <= 2; hours += 3) {
        wk_link_send(sides[1].link, WK_LANE_RELIABLE, &(wk_buffer){(uint8_t[]){1}, 1}, nullptr);
        sides[0].deaf = true;
        sides[0].received = 0;
        talk(sides, give_up);
        talk(sides, give_up);
        enet_time_set(enet_time_get() + (enet_uint32)(hours * 3'600'000));
        sides[0].deaf = false;
        while (!sides[0].received)
            talk(sides, give_up);
    }
    for (int i = 0; i < 2; i++)
        wk_port_destroy(sides[i].port, "");
}

RUN_TESTS(cmocka_unit_test(a_lost_packet_is_sent_again_after_the_wall_clock_has_stepped))
