// Messages between the server's layout and a mod's own, matched by field name.
#include "app/state.h"

static const wk_message_info *find_message(const wk_client *client, const char *name) {
    return client->map ? wk_message_find(wk_connection_classes(client->connection), name) : nullptr;
}

const wk_message *wk_client_message(const wk_client *client, const char *name) {
    const wk_message_info *info = find_message(client, name);
    return info ? &info->message : nullptr;
}

bool wk_send_to_server(wk_client *client, const wk_message *message, const wk_id *entities, size_t count,
                       const void *data) {
    const wk_message_info *info = find_message(client, message->name);
    if (!info || !(info->message.flags & WK_TO_SERVER)) {
        wk_log(WK_WARNING, "the server takes no message \"%s\"", message->name);
        return false;
    }
    void *converted = wk_copy(info->defaults, info->message.size);
    if (data)
        wk_copy_fields(converted, info->message.fields, data, message->fields, nullptr);
    wk_error err;
    const bool sent = wk_connection_send(client->connection, &(wk_letter){info, entities, count, converted}, &err);
    if (!sent)
        wk_note_error(nullptr, WK_WARNING, &err);
    free(converted);
    return sent;
}
