#include "query/lan.h"

#include "base/clock.h"
#include "base/memory.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <unistd.h>

#define PATIENCE (4 * WK_SECOND)
enum { DATAGRAMS_A_POLL = 2 * WK_LAN_MAX_SERVERS };

struct wk_lan {
    int socket;
    int64_t next_ask;
    WK_ARRAY(wk_lan_server) servers;
};

wk_lan *wk_lan_create(wk_error *err) {
    const int opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0) {
        wk_fail(err, WK_NOWHERE, "cannot search the local network: %s", strerror(errno));
        return nullptr;
    }
    setsockopt(opened, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    wk_lan *lan = WK_NEW(wk_lan, 1);
    *lan = (wk_lan){.socket = opened, .next_ask = INT64_MIN};
    return lan;
}

void wk_lan_destroy(wk_lan *lan) {
    if (!lan)
        return;
    close(lan->socket);
    WK_RELEASE(lan->servers);
    free(lan);
}

static void ask(const wk_lan *lan, const struct sockaddr_in *address, uint32_t challenge) {
    wk_buffer request = {};
    wk_a2s_put_request(&request, WK_A2S_INFO, challenge);
    sendto(lan->socket, request.data, request.size, 0, (const struct sockaddr *)address, sizeof *address);
    wk_buffer_free(&request);
}

/// Each network has its own broadcast address: 255.255.255.255 would reach only the one with the default route.
static void ask_everyone(const wk_lan *lan) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;
    for (const struct ifaddrs *link = interfaces; link; link = link->ifa_next) {
        if (!link->ifa_addr || link->ifa_addr->sa_family != AF_INET || !link->ifa_netmask ||
            !(link->ifa_flags & IFF_BROADCAST))
            continue;
        struct sockaddr_in address, mask;
        memcpy(&address, link->ifa_addr, sizeof address);
        memcpy(&mask, link->ifa_netmask, sizeof mask);
        address.sin_addr.s_addr |= ~mask.sin_addr.s_addr;
        for (int i = 0; i < WK_LAN_PORTS; i++) {
            address.sin_port = htons((uint16_t)(WK_LAN_FIRST_PORT + i));
            ask(lan, &address, WK_A2S_NO_CHALLENGE);
        }
    }
    freeifaddrs(interfaces);
}

static void remember(wk_lan *lan, const struct sockaddr_in *sender, wk_lan_server heard) {
    char host[INET_ADDRSTRLEN];
    snprintf(heard.address, sizeof heard.address, "%s:%d", inet_ntop(AF_INET, &sender->sin_addr, host, sizeof host),
             ntohs(sender->sin_port));
    WK_EACH (known, lan->servers)
        if (strcmp(known->address, heard.address) == 0) {
            *known = heard;
            return;
        }
    if (lan->servers.count < WK_LAN_MAX_SERVERS)
        WK_PUSH(lan->servers, heard);
}

void wk_lan_poll(wk_lan *lan, int64_t now) {
    if (now >= lan->next_ask) {
        ask_everyone(lan);
        lan->next_ask = now + WK_SECOND;
    }
    for (int i = 0; i < DATAGRAMS_A_POLL; i++) {
        uint8_t data[WK_A2S_MAX_DATAGRAM];
        struct sockaddr_in sender = {};
        const ssize_t size =
            recvfrom(lan->socket, data, sizeof data, 0, (struct sockaddr *)&sender, &(socklen_t){sizeof sender});
        if (size < 0)
            break;
        uint32_t challenge;
        wk_lan_server heard = {.heard_at = now};
        if (wk_a2s_read_challenge(data, (size_t)size, &challenge))
            ask(lan, &sender, challenge);
        else if (wk_a2s_read_info(data, (size_t)size, &heard.info) && strcmp(heard.info.folder, WK_A2S_FOLDER) == 0)
            remember(lan, &sender, heard);
    }
    size_t kept = 0;
    WK_EACH (known, lan->servers)
        if (now - known->heard_at < PATIENCE)
            lan->servers.items[kept++] = *known;
    lan->servers.count = kept;
}

const wk_lan_server *wk_lan_server_at(const wk_lan *lan, size_t index) {
    return index < lan->servers.count ? &lan->servers.items[index] : nullptr;
}
