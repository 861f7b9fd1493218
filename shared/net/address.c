#include "base/text.h"
#include "net/link_state.h"

#include <stdio.h>

bool wk_address_parse(const char *text, wk_address *address, wk_error *err) {
    char host[256];
    wk_set_text(host, sizeof host, text);
    char *colon = strchr(host, ':');
    if (colon && strchr(colon + 1, ':'))
        return wk_fail(err, WK_NOWHERE, "\"%s\": only IPv4 addresses and host names are supported", text);
    if (colon) {
        int64_t port;
        if (!wk_parse_integer(colon + 1, &port) || port < 1 || port > UINT16_MAX)
            return wk_fail(err, WK_NOWHERE, "\"%s\": the port must be a number from 1 to 65535", text);
        address->port = (uint16_t)port;
        *colon = '\0';
    }
    ENetAddress found = {};
    if (!*host || enet_address_set_host(&found, host) != 0)
        return wk_fail(err, WK_NOWHERE, "cannot find the host \"%s\"", host);
    address->host = found.host;
    return true;
}

wk_address_text wk_address_to_text(wk_address address) {
    wk_address_text result;
    const uint32_t host = ENET_NET_TO_HOST_32(address.host);
    snprintf(result.text, sizeof result.text, "%u.%u.%u.%u:%u", host >> 24, host >> 16 & 255, host >> 8 & 255,
             host & 255, address.port);
    return result;
}

wk_address_text wk_host_to_text(wk_address address) {
    wk_address_text result = wk_address_to_text(address);
    result.text[strcspn(result.text, ":")] = '\0';
    return result;
}

bool wk_address_is_loopback(wk_address address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
}
