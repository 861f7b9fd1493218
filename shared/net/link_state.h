/// Shared by the files that make up ports and links.
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "net/link.h"
#include "secure/session.h"

#include <enet/enet.h>

/// Each lane is the ENet channel of that number; this one carries the link's own packets.
enum { WK_OWN_CHANNEL = WK_LANE_BULK + 1, WK_CHANNEL_COUNT };

/// A reliable lane is a stream of packets, each after its size, cut so that ENet never has to fragment.
typedef struct {
    wk_buffer out, in;
    size_t out_start;
    WK_ARRAY(ENetPacket *) unacknowledged;
} wk_stream;

struct wk_link {
    wk_port *port;
    ENetPeer *peer; ///< nullptr once it is closing.
    wk_address address;
    void *user;
    wk_session session;
    bool open, admitted;
    int64_t began_at, heard_at, spoke_at;
    int64_t excused_at;
    bool excused; ///< The peer warned of a silence then, and has not been heard from well after.
    wk_stream streams[2];
    char *reason;
    wk_parting parting;
};

struct wk_port {
    ENetHost *host;
    wk_port_options options;
    bool listening, started;
    uint32_t answering_host; ///< Where the called server's datagrams come from.
    int64_t now;
    WK_ARRAY(wk_link *) links;
    wk_traffic traffic;
    float fake_loss;
    wk_rng loss_rng;
};

/// The peer has connected.
void wk_link_begin(wk_link *link);
void wk_link_receive(wk_link *link, unsigned channel, ENetPacket *packet);
/// Hands ENet what the streams can send now, or a sign of life.
void wk_link_pump(wk_link *link);
void wk_link_excuse(wk_link *link);
/// Marks the link as closing, and tells the peer nothing.
void wk_link_abandon(wk_link *link, wk_farewell farewell);
void wk_link_free(wk_link *link);
bool wk_port_loses(wk_port *port);
