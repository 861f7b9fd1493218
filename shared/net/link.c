#include "base/clock.h"
#include "net/link_state.h"

#include <welkin/math.h>

enum {
    ENET_OVERHEAD = 28, // ENet fragments anything longer than the MTU less this.
    WINDOW = 64,        // Pieces of one stream that ENet holds at a time.
    LAST_WORD_COPIES = 4,
    LONGEST_RETRY_MS = 250,
    MAX_REASON = 400,
};
// A farewell adds its wk_parting.
typedef enum { OWN_ALIVE, OWN_BUSY, OWN_FAREWELL, OWN_LAST = OWN_FAREWELL + WK_PARTING_REFUSAL } own_packet;

size_t wk_link_packet_size(const wk_link *link) {
    return (link->peer ? WK_MIN(link->peer->mtu, ENET_HOST_DEFAULT_MTU) : ENET_HOST_DEFAULT_MTU) - ENET_OVERHEAD -
           WK_SEAL_OVERHEAD;
}

static ENetPacket *hand_over(wk_link *link, unsigned channel, ENetPacket *packet) {
    if (enet_peer_send(link->peer, (enet_uint8)channel, packet) == 0)
        return packet;
    enet_packet_destroy(packet);
    return nullptr;
}

// All that a link sends after its first packet is sealed here. Returns the packet, which belongs to ENet, or nullptr.
static ENetPacket *transmit(wk_link *link, unsigned channel, const wk_buffer *header, const wk_buffer *body) {
    const bool reliable = channel == WK_LANE_RELIABLE || channel == WK_LANE_BULK;
    const size_t size = header->size + (body ? body->size : 0);
    link->spoke_at = link->port->now;
    if (size > wk_link_packet_size(link) || (!reliable && wk_port_loses(link->port)))
        return nullptr;
    uint8_t plain[ENET_HOST_DEFAULT_MTU];
    memcpy(plain, header->data, header->size);
    if (size > header->size)
        memcpy(plain + header->size, body->data, body->size);
    ENetPacket *packet = enet_packet_create(nullptr, size + WK_SEAL_OVERHEAD,
                                            reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    wk_seal(&link->session, (int)channel, plain, size, packet->data);
    return hand_over(link, channel, packet);
}

static void send_greeting(wk_link *link, const wk_buffer *greeting) {
    hand_over(link, WK_OWN_CHANNEL, enet_packet_create(greeting->data, greeting->size, ENET_PACKET_FLAG_RELIABLE));
}

void wk_link_send(wk_link *link, wk_lane lane, const wk_buffer *header, const wk_buffer *body) {
    if (!link->peer || !link->open)
        return;
    if (lane == WK_LANE_UNRELIABLE) {
        transmit(link, lane, header, body);
        return;
    }
    wk_buffer *out = &link->streams[lane - WK_LANE_RELIABLE].out;
    wk_put_u32(out, (uint32_t)(header->size + (body ? body->size : 0)));
    wk_put(out, header->data, header->size);
    if (body)
        wk_put(out, body->data, body->size);
}

size_t wk_link_backlog(const wk_link *link, wk_lane lane) {
    const wk_stream *stream = &link->streams[lane - WK_LANE_RELIABLE];
    return stream->out.size - stream->out_start;
}

// Keeps a buffer that a burst has grown from staying large.
static void consume(wk_buffer *buffer, size_t size) {
    wk_buffer_consume(buffer, size);
    if (!buffer->size && buffer->capacity > 16384)
        wk_buffer_free(buffer);
}

static void pump_stream(wk_link *link, wk_lane lane) {
    wk_stream *stream = &link->streams[lane - WK_LANE_RELIABLE];
    // A piece that only this list refers to has been acknowledged. The oldest sets the pace, which bounds what the
    // peer must hold while it waits for that one.
    size_t done = 0;
    while (done < stream->unacknowledged.count && stream->unacknowledged.items[done]->referenceCount == 1)
        enet_packet_destroy(stream->unacknowledged.items[done++]);
    stream->unacknowledged.count -= done;
    for (size_t i = 0; done && i < stream->unacknowledged.count; i++)
        stream->unacknowledged.items[i] = stream->unacknowledged.items[i + done];

    while (stream->out_start < stream->out.size && stream->unacknowledged.count < WINDOW) {
        const size_t size = WK_MIN(stream->out.size - stream->out_start, wk_link_packet_size(link));
        ENetPacket *piece = transmit(link, lane, &(wk_buffer){stream->out.data + stream->out_start, size}, nullptr);
        if (!piece)
            return;
        piece->referenceCount++;
        WK_PUSH(stream->unacknowledged, piece);
        stream->out_start += size;
    }
    if (stream->out_start > stream->out.size / 2) {
        consume(&stream->out, stream->out_start);
        stream->out_start = 0;
    }
}

static void send_own(wk_link *link, own_packet type, const char *text) {
    uint8_t byte = (uint8_t)type;
    transmit(link, WK_OWN_CHANNEL, &(wk_buffer){&byte, 1}, &(wk_buffer){(uint8_t *)text, strnlen(text, MAX_REASON)});
}

// For what cannot be repeated later. Nothing waits for an answer: the peer that misses every copy times out.
static void send_last_word(wk_link *link, own_packet type, const char *text) {
    for (int copy = 0; link->peer && link->open && copy < LAST_WORD_COPIES; copy++) {
        send_own(link, type, text);
        enet_host_flush(link->port->host);
    }
}

void wk_link_excuse(wk_link *link) {
    send_last_word(link, OWN_BUSY, "");
}

// ENet doubles a packet's wait each time that it is lost, and a few unlucky ones would hold up a stream for seconds.
static void limit_backoff(ENetPeer *peer) {
    const enet_uint32 limit = WK_MAX(LONGEST_RETRY_MS, 2 * peer->roundTripTime + 4 * peer->roundTripTimeVariance);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > limit) {
            command->roundTripTimeout = limit;
            peer->nextTimeout = command->sentTime;
        }
    }
}

void wk_link_pump(wk_link *link) {
    if (link->peer)
        limit_backoff(link->peer);
    if (!link->peer || !link->open)
        return;
    pump_stream(link, WK_LANE_RELIABLE);
    pump_stream(link, WK_LANE_BULK);
    if (link->port->now - link->spoke_at > WK_SECOND / 4)
        send_own(link, OWN_ALIVE, "");
}

void wk_link_begin(wk_link *link) {
    // ENet's throttle would discard snapshots in silence.
    enet_peer_throttle_configure(link->peer, 5000, 2, 0);
    if (link->port->listening)
        return;
    wk_buffer hello = {};
    wk_session_hello(&link->session, &hello);
    send_greeting(link, &hello);
    wk_buffer_free(&hello);
}

static void open_link(wk_link *link) {
    const wk_port_handlers *handlers = &link->port->options.handlers;
    if (handlers->opened)
        handlers->opened(handlers->context, link);
}

// The one packet each way that is not sealed: the client's hello, and the server's answer.
static void receive_greeting(wk_link *link, wk_reader greeting) {
    const wk_port *port = link->port;
    wk_buffer answer = {};
    if (port->listening && wk_session_welcome(&link->session, &port->options.identity, &greeting, &answer)) {
        send_greeting(link, &answer);
    } else if (!port->listening && wk_session_accept(&link->session, &greeting)) {
        link->open = link->admitted = true;
        wk_session_prove(&link->session, &port->options.identity, &answer);
        wk_link_send(link, WK_LANE_RELIABLE, &answer, nullptr);
        open_link(link);
    } else {
        wk_link_abandon(link, (wk_farewell){.reason = "the exchange of keys failed"});
    }
    wk_buffer_free(&answer);
}

// A client's first packet proves its key.
static void receive_whole(wk_link *link, wk_lane lane, wk_reader packet) {
    const wk_port_handlers *handlers = &link->port->options.handlers;
    if (link->open)
        handlers->received(handlers->context, link, lane, packet);
    else if (lane == WK_LANE_RELIABLE && (link->open = wk_session_verify(&link->session, &packet)))
        open_link(link);
    else if (lane != WK_LANE_UNRELIABLE)
        wk_link_abandon(link, (wk_farewell){.reason = "the client did not prove its key"});
}

static void receive_piece(wk_link *link, wk_lane lane, wk_reader piece) {
    const wk_port_options *options = &link->port->options;
    wk_buffer *in = &link->streams[lane - WK_LANE_RELIABLE].in;
    wk_put(in, piece.data, piece.size);
    size_t used = 0;
    while (link->peer && in->size - used >= 4) {
        wk_reader rest = wk_reader_of(in->data + used, in->size - used);
        const uint32_t size = wk_take_u32(&rest);
        if (size > options->max_packet)
            wk_link_close(link, (wk_farewell){.reason = "a packet was too large"});
        if (size > options->max_packet || size > wk_remaining(&rest))
            break;
        receive_whole(link, lane, wk_reader_of(rest.data + 4, size));
        used += 4 + size;
    }
    if (used)
        consume(in, used);
}

static void receive_own(wk_link *link, wk_reader packet) {
    const uint8_t type = wk_take_u8(&packet);
    if (type == OWN_BUSY && !link->port->listening) {
        link->excused = true;
        link->excused_at = link->port->now;
    }
    if (type < OWN_FAREWELL || type > OWN_LAST)
        return;
    char *reason = wk_copy(packet.data + 1, WK_MIN(wk_remaining(&packet), MAX_REASON));
    wk_link_abandon(link, (wk_farewell){reason, type - OWN_FAREWELL});
    free(reason);
}

void wk_link_receive(wk_link *link, unsigned channel, ENetPacket *packet) {
    const bool reliable = packet->flags & ENET_PACKET_FLAG_RELIABLE;
    const bool in_stream = channel == WK_LANE_RELIABLE || channel == WK_LANE_BULK;
    wk_reader contents = wk_reader_of(packet->data, packet->dataLength);
    if (!link->session.keyed) {
        if (channel == WK_OWN_CHANNEL && reliable)
            receive_greeting(link, contents);
        return;
    }
    // A stream takes its pieces only in the order in which they were sealed, so none can be left out on the way.
    const uint64_t expected = link->session.streams[channel].next;
    const bool genuine = in_stream == reliable &&
                         wk_unseal(&link->session, (int)channel, packet->data, packet->dataLength, &contents) &&
                         (!in_stream || link->session.streams[channel].next == expected + 1);
    if (!genuine) {
        if (in_stream && reliable)
            wk_link_close(link, (wk_farewell){.reason = "a packet was changed on its way"});
        return;
    }
    link->heard_at = link->port->now;
    link->excused &= link->heard_at - link->excused_at < WK_SECOND; // Earlier packets may arrive after the excuse.
    if (channel == WK_OWN_CHANNEL)
        receive_own(link, contents);
    else if (in_stream)
        receive_piece(link, channel, contents);
    else
        receive_whole(link, WK_LANE_UNRELIABLE, contents);
}

void wk_link_abandon(wk_link *link, wk_farewell farewell) {
    if (!link->peer)
        return;
    link->peer->data = nullptr;
    enet_peer_reset(link->peer);
    link->peer = nullptr;
    link->reason = wk_copy_text(farewell.reason);
    link->parting = farewell.kind;
}

void wk_link_close(wk_link *link, wk_farewell farewell) {
    wk_link_pump(link);
    send_last_word(link, OWN_FAREWELL + (int)farewell.kind, farewell.reason);
    wk_link_abandon(link, farewell);
}

void wk_link_free(wk_link *link) {
    for (wk_stream *stream = link->streams; stream < link->streams + WK_COUNT(link->streams); stream++) {
        WK_EACH (piece, stream->unacknowledged)
            enet_packet_destroy(*piece);
        WK_RELEASE(stream->unacknowledged);
        wk_buffer_free(&stream->out);
        wk_buffer_free(&stream->in);
    }
    wk_session_forget(&link->session);
    free(link->reason);
    free(link);
}

void wk_link_admit(wk_link *link) {
    link->admitted = true;
}

const wk_public_key *wk_link_key(const wk_link *link) {
    return &link->session.peer;
}

wk_address wk_link_address(const wk_link *link) {
    return link->address;
}

float wk_link_ping_ms(const wk_link *link) {
    return link->peer ? (float)link->peer->roundTripTime : 0;
}

void **wk_link_user(wk_link *link) {
    return &link->user;
}
