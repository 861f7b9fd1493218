/// Encrypted packets between two programs, over ENet. A port is one UDP socket, and a link is one peer on it.
#pragma once

#include "base/bytes.h"
#include "secure/keys.h"

#define WK_DEFAULT_PORT 27015
/// Rises whenever anything on the wire changes. Programs with different ones refuse each other, naming both.
#define WK_PROTOCOL_VERSION 3

typedef struct wk_port wk_port;
typedef struct wk_link wk_link;

typedef enum {
    WK_LANE_UNRELIABLE, ///< May be lost or reordered. At most wk_link_packet_size bytes.
    WK_LANE_RELIABLE,   ///< In order, and of any size.
    WK_LANE_BULK,       ///< The same, but apart, so that files delay nothing else.
} wk_lane;

typedef struct {
    uint32_t host; ///< IPv4, in network byte order.
    uint16_t port;
} wk_address;

typedef struct {
    char text[22];
} wk_address_text;

/// Takes HOST or HOST:PORT, and leaves the port alone if there is none.
bool wk_address_parse(const char *text, wk_address *address, wk_error *err);
wk_address_text wk_address_to_text(wk_address address);
/// Without the port.
wk_address_text wk_host_to_text(wk_address address);
bool wk_address_is_loopback(wk_address address);

typedef enum {
    WK_PARTING_MISHAP,  ///< Another try may do better.
    WK_PARTING_ENDING,  ///< The program that closed the link is ending.
    WK_PARTING_REFUSAL, ///< It does not want this peer.
} wk_parting;

typedef struct {
    const char *reason; ///< A sentence, or part of one.
    wk_parting kind;
} wk_farewell;

/// They run inside wk_port_poll, and may send on and close any link.
typedef struct {
    void *context;
    /// The peer has proved its key. May be nullptr.
    void (*opened)(void *context, wk_link *link);
    void (*received)(void *context, wk_link *link, wk_lane lane, wk_reader packet);
    /// Once for every link, opened or not, whoever closed it. The link is freed when this returns.
    void (*closed)(void *context, wk_link *link, wk_farewell farewell);
    /// Sees each datagram first; true keeps it from the links. May be nullptr.
    bool (*intercept)(void *context, wk_address from, const uint8_t *data, size_t size);
} wk_port_handlers;

typedef struct {
    wk_address address; ///< To listen on or to call.
    size_t max_links;   ///< When listening.
    size_t max_packet;  ///< A peer that sends a longer reliable packet is dropped.
    wk_identity identity;
    wk_port_handlers handlers;
} wk_port_options;

wk_port *wk_port_listen(const wk_port_options *options, wk_error *err);
/// A port with one link, which starts to connect.
wk_port *wk_port_call(const wk_port_options *options, wk_error *err);
/// Closes the links with this reason, without calling the handlers.
void wk_port_destroy(wk_port *port, const char *reason);

/// Receives all that has arrived, and closes the links from which nothing has for `timeout` nanoseconds.
void wk_port_poll(wk_port *port, int64_t now, int64_t timeout);
/// Sends what has been queued.
void wk_port_flush(wk_port *port);
/// Warns a listening port's peers of a silence, such as a map's loading. They bear two minutes more of it than usual.
void wk_port_excuse(wk_port *port);
/// Sleeps until a datagram arrives, a signal does, or wk_now() reaches `until`.
void wk_port_wait(wk_port *port, int64_t until);
/// The number that it is bound to.
int wk_port_number(const wk_port *port);
void wk_port_send_datagram(wk_port *port, wk_address to, const uint8_t *data, size_t size);
/// For tests: loses this share of the datagrams that arrive, and of the unreliable packets that are sent.
void wk_port_fake_loss(wk_port *port, float share);

/// Of UDP payloads, since the port was opened.
typedef struct {
    uint64_t bytes_sent, bytes_received, packets_sent, packets_received;
} wk_traffic;

wk_traffic wk_port_traffic(const wk_port *port);

/// Queues `header` and then `body`, which may be nullptr, as one packet. Does nothing once the link is closing.
void wk_link_send(wk_link *link, wk_lane lane, const wk_buffer *header, const wk_buffer *body);
/// Tells the peer why. The `closed` handler runs in this poll or the next.
void wk_link_close(wk_link *link, wk_farewell farewell);
/// The bytes queued on a reliable lane that have not been sent yet. It is for the sender to bound them.
size_t wk_link_backlog(const wk_link *link, wk_lane lane);
size_t wk_link_packet_size(const wk_link *link);
/// A link that a listening port has opened is half-open until this is called: few are allowed, and not for long.
void wk_link_admit(wk_link *link);
/// The peer's, once the link has opened.
const wk_public_key *wk_link_key(const wk_link *link);
wk_address wk_link_address(const wk_link *link);
float wk_link_ping_ms(const wk_link *link);
/// A pointer that is the caller's to use.
void **wk_link_user(wk_link *link);
