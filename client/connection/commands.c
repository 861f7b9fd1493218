// A connection's console commands.
#include "base/json.h"
#include "base/text.h"
#include "connection/state.h"

#include <errno.h>
#include <inttypes.h>

// As the server last said, not as interpolated.
static bool list_entities(void *context, const wk_call *call) {
    wk_connection *connection = context;
    size_t count = 0;
    const wk_entity *const *entities = nullptr;
    if (connection->stage) {
        wk_replica_place(connection->stage->replica, INFINITY);
        entities = wk_replica_entities(connection->stage->replica, &count);
    }
    wk_print_json(call->answer, wk_entities_json(entities, count, call->count ? call->words[0] : nullptr));
    wk_connection_view(connection, connection->now);
    return true;
}

static bool log_entities(void *context, const wk_call *call) {
    wk_connection *connection = context;
    const char *path = call->count == 1 ? call->words[0] : call->rest;
    FILE *log = fopen(path, "ae");
    if (!log)
        return wk_fail(call->err, WK_IN_FILE(path), "cannot write: %s", strerror(errno));
    if (connection->log)
        fclose(connection->log);
    connection->log = log;
    wk_connection_set_hooks(connection);
    wk_print_json(call->answer, json_pack("{so}", "logging", wk_json_text(path)));
    return true;
}

void wk_connection_log_entity(wk_connection *connection, const wk_entity *entity, uint32_t frame,
                              const wk_motion *motion) {
    if (!entity->targetname || !*entity->targetname)
        return;
    // The name comes from the server, and must stay one word.
    char name[256];
    wk_set_text(name, sizeof name, entity->targetname);
    for (char *letter = name; *letter; letter++)
        if ((unsigned char)*letter <= ' ')
            *letter = '_';
    const wk_vec3 origin = wk_motion_origin(motion);
    fprintf(connection->log, "%" PRIu64 " %s %.3f %.3f %.3f %.3f\n", wk_frame_tick(connection->stage, frame), name,
            origin.x, origin.y, origin.z, wk_motion_angles(motion).yaw);
}

static bool stop(void *context, const wk_call *call) {
    wk_connection *connection = context;
    wk_demo_close(&connection->recording);
    connection->recording_begun = false;
    wk_print_json(call->answer, json_pack("{sn}", "recording"));
    return true;
}

static bool record(void *context, const wk_call *call) {
    wk_connection *connection = context;
    if (!connection->link || connection->recording.file)
        return wk_fail(call->err, WK_NOWHERE,
                       connection->link ? "already recording; `stop` ends that" : "not in a game");
    if (!wk_demo_create(&connection->recording, call->words[0], connection->now, call->err))
        return false;
    connection->recording_begun = false;
    wk_start_packet(&connection->packet, WK_PACKET_RESTART, connection->epoch);
    wk_connection_transmit(connection, WK_LANE_RELIABLE);
    wk_print_json(call->answer, json_pack("{so}", "recording", wk_json_text(call->words[0])));
    return true;
}

static bool identity(void *context, const wk_call *call) {
    wk_print_json(call->answer, json_pack("{ss}", "key", wk_key_to_text(&((wk_connection *)context)->key).text));
    return true;
}

static bool server_command(void *context, const wk_call *call) {
    wk_connection *connection = context;
    wk_put_string(wk_start_packet(&connection->packet, WK_PACKET_COMMAND, connection->epoch), call->rest);
    wk_connection_transmit(connection, WK_LANE_RELIABLE);
    return connection->link || wk_fail(call->err, WK_NOWHERE, "not in a game");
}

static const wk_console_command commands[] = {
    {"record", "FILE", "Record the game to a new file, for `welkin replay`", 1, 1, record},
    {"stop", "", "End the recording", 0, 0, stop},
    {"identity", "", "The key by which servers know this player", 0, 0, identity},
    {"server", "COMMAND", "Run a command on the server, as one of its administrators; the log has the answer", 1, -1,
     server_command},
    {"entities", "[CLASSNAME]", "List the entities that this client is sent", 0, 1, list_entities},
    {"log_entities", "FILE", "Append each named entity's state to a file, as snapshots bring it", 1, -1, log_entities},
};

void wk_connection_add_commands(wk_connection *connection) {
    wk_console_add(connection->options.console, commands, WK_COUNT(commands), connection);
}
