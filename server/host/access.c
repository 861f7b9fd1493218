// Who may join, and who may use the console.
#include "base/files.h"
#include "base/text.h"
#include "host/state.h"

#include <arpa/inet.h>

static const char *fault_of_admin(const char *name) {
    return wk_key_from_text(name, &(wk_public_key){}) ? nullptr : "expected a key of 64 hexadecimal digits";
}

static const char *fault_of_ban(const char *name) {
    return !fault_of_admin(name) || inet_pton(AF_INET, name, &(struct in_addr){}) == 1
               ? nullptr
               : "expected a key of 64 hexadecimal digits, or one IPv4 address with no port";
}

void wk_server_open_rosters(wk_server *server) {
    server->bans = (wk_roster){wk_user_path(WK_USER_DATA, "bans.txt"), fault_of_ban};
    server->admins = (wk_roster){wk_user_path(WK_USER_DATA, "admins.txt"), fault_of_admin};
}

static const char *look_up(wk_roster *roster, const char *name) {
    wk_error err;
    if (!wk_roster_refresh(roster, &err))
        wk_note_error(nullptr, WK_ERROR, &err);
    return wk_roster_find(roster, name);
}

static int count_from(const wk_server *server, wk_address address) {
    int count = 0;
    WK_EACH (client, server->clients)
        count += wk_link_address((*client)->link).host == address.host;
    return count;
}

wk_farewell wk_server_objection(wk_server *server, wk_link *link, const char *password) {
    const wk_address address = wk_link_address(link);
    const wk_address_text host = wk_host_to_text(address);
    if (look_up(&server->bans, wk_key_to_text(wk_link_key(link)).text) || look_up(&server->bans, host.text))
        return (wk_farewell){"you are banned", WK_PARTING_REFUSAL};
    const char *right = wk_settings_text(server->settings, "sv_password");
    if (*right && !*password)
        return (wk_farewell){"the server needs a password: set `password`", WK_PARTING_REFUSAL};
    const wk_try_result result =
        *right ? wk_try_password(&server->tries, host.text, password, right, server->now) : WK_TRY_RIGHT;
    if (result == WK_TRY_WRONG)
        return (wk_farewell){"wrong password", WK_PARTING_REFUSAL};
    if (result == WK_TRY_TOO_SOON)
        return (wk_farewell){"too many wrong passwords: wait a minute"};
    if (server->clients.count >= (size_t)server->config.max_clients)
        return (wk_farewell){"the server is full"};
    if (!wk_address_is_loopback(address) && count_from(server, address) >= server->config.max_per_address)
        return (wk_farewell){"too many players are connected from your address"};
    return (wk_farewell){};
}

void wk_client_run_command(wk_client *client, const char *line) {
    wk_server *server = client->server;
    wk_buffer answer = {};
    wk_error err;
    if (!wk_rate_spend(&client->commands, server->now, WK_SECOND / 4, 20)) {
        wk_print(&answer, "too many commands at once: this one was not run\n");
    } else if (!look_up(&server->admins, wk_key_to_text(wk_link_key(client->link)).text)) {
        wk_print(&answer, "you are not one of this server's administrators\n");
    } else {
        // The rest of the line may be a password.
        wk_log(WK_INFO, "%s runs %.*s", client->title, (int)strcspn(line, " \t="), line);
        if (!wk_console_run(server->console, line, &answer, &err))
            wk_print(&answer, "%s\n", err.text);
    }
    if (wk_link_backlog(client->link, WK_LANE_RELIABLE) < WK_MAX_BACKLOG)
        wk_link_send(client->link, WK_LANE_RELIABLE, wk_start_packet(&server->packet, WK_PACKET_ANSWER, client->epoch),
                     &answer);
    wk_buffer_free(&answer);
}
