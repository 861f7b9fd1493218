#include "base/clock.h"
#include "net/link_state.h"

#include <enet/time.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>

// ENet carries 32 bits with a connection and with its refusal. Every release must keep these as they are.
#define SIGNATURE (UINT32_C(0x574b) << 16)
#define GREETING (SIGNATURE | WK_PROTOCOL_VERSION)

#define LONGEST_EXCUSE (120 * WK_SECOND)

enum {
    SOCKET_BUFFER = 4 << 20,
    FIRST_GUESS_MS = 200, // Of the round trip; ENet's own would make a lost request cost a second.
    HALF_OPEN = 48,
    HALF_OPEN_PER_ADDRESS = 8,
    MAX_CLOCK_ERROR_MS = 100,
    MAX_EVENTS = 16384, // In one poll, so that a flood cannot stop the ticks.
};

bool wk_port_loses(wk_port *port) {
    return port->fake_loss > 0 && wk_rng_between(&port->loss_rng, 0, 1) < port->fake_loss;
}

// ENet reads the wall clock. A step back in that would stop it resending, and a step forward would time its peers out.
static void steady_clock(void) {
    const enet_uint32 steady = (enet_uint32)(wk_now() / WK_MILLISECOND), own = enet_time_get();
    if (ENET_TIME_DIFFERENCE(own, steady) > MAX_CLOCK_ERROR_MS)
        enet_time_set(steady);
}

static bool is_half_open(const ENetPeer *peer) {
    return peer->state != ENET_PEER_STATE_DISCONNECTED && (!peer->data || !((wk_link *)peer->data)->admitted);
}

// ENet gives a slot to any datagram that asks for one, whoever's address is on it. When too many are half-open, the
// unproved one that has waited longest makes way, so that forged addresses cannot keep real ones out.
static bool may_connect(ENetHost *host, wk_address from) {
    size_t total = 0, from_there = 0;
    ENetPeer *oldest = nullptr;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (!is_half_open(peer) || wk_address_is_loopback((wk_address){.host = peer->address.host}))
            continue;
        total++;
        from_there += peer->address.host == from.host;
        if (!peer->data && (!oldest || ENET_TIME_LESS(peer->lastSendTime, oldest->lastSendTime)))
            oldest = peer;
    }
    if (from_there >= HALF_OPEN_PER_ADDRESS || (total >= HALF_OPEN && !oldest))
        return false;
    if (total >= HALF_OPEN)
        enet_peer_reset(oldest);
    return true;
}

static bool asks_to_connect(const uint8_t *data, size_t size) {
    return size >= 2 && ((data[0] << 8 | data[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

// A server on several addresses may answer from another than the one called, as 127.0.0.1 does for 127.0.1.1.
static void accept_alias(wk_port *port, ENetAddress *from) {
    if (from->port != port->options.address.port)
        return;
    if (port->host->peers->state == ENET_PEER_STATE_CONNECTING)
        port->answering_host = from->host;
    if (from->host == port->answering_host)
        from->host = port->options.address.host;
}

static int intercept(ENetHost *host, ENetEvent *) {
    wk_port *port = host->compressor.context;
    const wk_port_handlers *handlers = &port->options.handlers;
    const wk_address from = {host->receivedAddress.host, host->receivedAddress.port};
    const uint8_t *data = host->receivedData;
    const size_t size = host->receivedDataLength;
    if (wk_port_loses(port) || (handlers->intercept && handlers->intercept(handlers->context, from, data, size)))
        return 1;
    if (asks_to_connect(data, size))
        return !port->listening || (!wk_address_is_loopback(from) && !may_connect(host, from));
    if (!port->listening)
        accept_alias(port, &host->receivedAddress);
    return 0;
}

// ENet gives an interceptor only the host, whose one pointer for its user is a compressor's. This one declines.
static size_t compress(void *, const ENetBuffer *, size_t, size_t, enet_uint8 *, size_t) {
    return 0;
}

static wk_port *open_port(const wk_port_options *options, bool listening, wk_error *err) {
    ENetAddress own = {options->address.host, options->address.port};
    if (!listening) // A game on this machine opens nothing to the network.
        own = (ENetAddress){wk_address_is_loopback(options->address) ? htonl(INADDR_LOOPBACK) : ENET_HOST_ANY};
    ENetHost *host = enet_host_create(&own, listening ? options->max_links : 1, WK_CHANNEL_COUNT, 0, 0);
    if (!host) {
        wk_fail(err, WK_NOWHERE, "cannot %s %s: %s", listening ? "listen on" : "open a socket for",
                wk_address_to_text(options->address).text, strerror(errno));
        return nullptr;
    }
    wk_port *port = WK_NEW(wk_port, 1);
    *port = (wk_port){.host = host, .options = *options, .listening = listening, .loss_rng = {1}};
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER);
    host->maximumPacketSize = ENET_HOST_DEFAULT_MTU;
    host->maximumWaitingData = 1 << 20;
    enet_host_compress(host, &(ENetCompressor){.context = port, .compress = compress});
    host->intercept = intercept;
    return port;
}

static wk_link *add_link(wk_port *port, ENetPeer *peer) {
    wk_link *link = WK_NEW(wk_link, 1);
    *link = (wk_link){.port = port,
                      .peer = peer,
                      .address = {peer->address.host, peer->address.port},
                      .began_at = port->now,
                      .heard_at = port->now,
                      .spoke_at = port->now};
    peer->data = link;
    enet_peer_timeout(peer, 0, 600000, 600000); // The port's own timeout is to come first.
    WK_PUSH(port->links, link);
    return link;
}

wk_port *wk_port_listen(const wk_port_options *options, wk_error *err) {
    return open_port(options, true, err);
}

wk_port *wk_port_call(const wk_port_options *options, wk_error *err) {
    wk_port *port = open_port(options, false, err);
    const ENetAddress address = {options->address.host, options->address.port};
    if (port) {
        ENetPeer *peer = enet_host_connect(port->host, &address, WK_CHANNEL_COUNT, GREETING);
        peer->roundTripTime = FIRST_GUESS_MS;
        add_link(port, peer);
    }
    return port;
}

void wk_port_destroy(wk_port *port, const char *reason) {
    if (!port)
        return;
    WK_EACH (link, port->links) {
        wk_link_close(*link, (wk_farewell){reason, WK_PARTING_ENDING});
        wk_link_free(*link);
    }
    WK_RELEASE(port->links);
    enet_host_destroy(port->host);
    explicit_bzero(&port->options.identity, sizeof port->options.identity);
    free(port);
}

static void on_connect(wk_port *port, const ENetEvent *event) {
    if (port->listening && (event->data != GREETING || event->peer->channelCount != WK_CHANNEL_COUNT))
        enet_peer_disconnect_now(event->peer, GREETING);
    else
        wk_link_begin(port->listening ? add_link(port, event->peer) : event->peer->data);
}

static void on_disconnect(wk_link *link, uint32_t data) {
    char reason[128] = "the connection was lost";
    if (!link->port->listening && data >> 16 == SIGNATURE >> 16)
        snprintf(reason, sizeof reason, "the server speaks protocol version %u, and this client version %u",
                 data & UINT16_MAX, WK_PROTOCOL_VERSION);
    wk_link_abandon(link, (wk_farewell){.reason = reason});
}

static void receive(wk_port *port) {
    for (int count = 0; count < MAX_EVENTS; count++) {
        // Each service call visits every peer, so first take the events that are already waiting.
        ENetEvent event;
        int result = enet_host_check_events(port->host, &event);
        if (result == 0)
            result = enet_host_service(port->host, &event, 0);
        if (result == 0)
            return;
        if (result < 0) // An oversized datagram, or a full pass of them that made no event.
            count += 256;
        else if (event.type == ENET_EVENT_TYPE_CONNECT)
            on_connect(port, &event);
        else if (event.type == ENET_EVENT_TYPE_DISCONNECT && event.peer->data)
            on_disconnect(event.peer->data, event.data);
        else if (event.type == ENET_EVENT_TYPE_RECEIVE && event.peer->data)
            wk_link_receive(event.peer->data, event.channelID, event.packet);
        if (result > 0 && event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    }
}

static void sweep_links(wk_port *port, int64_t timeout) {
    const wk_port_handlers *handlers = &port->options.handlers;
    for (size_t i = 0; i < port->links.count;) {
        wk_link *link = port->links.items[i];
        if (port->now - (link->admitted ? link->heard_at : link->began_at) > timeout + link->excused * LONGEST_EXCUSE)
            wk_link_close(link, (wk_farewell){.reason = link->open ? "the connection timed out" : "no answer"});
        if (link->peer) {
            i++;
            continue;
        }
        WK_SWAP_REMOVE(port->links, i);
        handlers->closed(handlers->context, link, (wk_farewell){link->reason, link->parting});
        wk_link_free(link);
    }
}

// ENet's own totals are 32 bits wide.
static void count_traffic(wk_port *port) {
    ENetHost *host = port->host;
    port->traffic.bytes_sent += host->totalSentData;
    port->traffic.bytes_received += host->totalReceivedData;
    port->traffic.packets_sent += host->totalSentPackets;
    port->traffic.packets_received += host->totalReceivedPackets;
    host->totalSentData = host->totalReceivedData = host->totalSentPackets = host->totalReceivedPackets = 0;
}

void wk_port_poll(wk_port *port, int64_t now, int64_t timeout) {
    // Time that this program spent away is not the peers' silence.
    const int64_t away = !port->started ? now : now - port->now > WK_SECOND ? now - port->now - WK_SECOND : 0;
    for (size_t i = 0; away && i < port->links.count; i++) {
        port->links.items[i]->heard_at += away;
        port->links.items[i]->began_at += away;
    }
    port->started = true;
    port->now = now;
    steady_clock();
    receive(port);
    sweep_links(port, timeout);
    count_traffic(port);
}

void wk_port_flush(wk_port *port) {
    steady_clock();
    WK_EACH (link, port->links)
        wk_link_pump(*link);
    enet_host_flush(port->host);
    count_traffic(port);
}

void wk_port_excuse(wk_port *port) {
    WK_EACH (link, port->links)
        wk_link_excuse(*link);
}

void wk_port_wait(wk_port *port, int64_t until) {
    const int64_t left = until - wk_now();
    struct pollfd socket = {.fd = port->host->socket, .events = POLLIN};
    if (left > 0)
        ppoll(&socket, 1, &(struct timespec){left / WK_SECOND, left % WK_SECOND}, nullptr);
}

int wk_port_number(const wk_port *port) {
    return port->host->address.port;
}

void wk_port_send_datagram(wk_port *port, wk_address to, const uint8_t *data, size_t size) {
    const ENetBuffer buffer = {.data = (void *)data, .dataLength = size};
    enet_socket_send(port->host->socket, &(ENetAddress){to.host, to.port}, &buffer, 1);
}

void wk_port_fake_loss(wk_port *port, float share) {
    port->fake_loss = share;
}

wk_traffic wk_port_traffic(const wk_port *port) {
    return port->traffic;
}
