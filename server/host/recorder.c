// Recording a game on the server, as a client that is sent everything and loses nothing.
#include "base/json.h"
#include "host/state.h"

enum { PACKET_BYTES = 1 << 20 };

void wk_recorder_stop(wk_server *server) {
    wk_feed_destroy(server->recorder.feed);
    wk_demo_close(&server->recorder.demo);
    server->recorder = (wk_recorder){};
}

void wk_recorder_restart(wk_server *server) {
    wk_recorder *recorder = &server->recorder;
    if (!recorder->demo.file)
        return;
    wk_server_start_replicating(server);
    wk_feed_destroy(recorder->feed);
    recorder->feed = wk_feed_create(server->timeline, server->scratch);
    recorder->sequence = 0;
    recorder->introduced = false;
    wk_demo_write(&recorder->demo, server->time, wk_server_welcome(server, ++recorder->epoch), nullptr);
    const wk_buffer *text = wk_sim_map_text(server->world);
    for (size_t offset = 0; offset < text->size;) {
        wk_put_map_part(wk_start_packet(&server->packet, WK_PACKET_MAP_PART, recorder->epoch), text, &offset);
        wk_demo_write(&recorder->demo, server->time, &server->packet, nullptr);
    }
}

static void write_packet(void *context, const wk_buffer *packet, bool reliable) {
    wk_server *server = context;
    wk_recorder *recorder = &server->recorder;
    wk_demo_write(&recorder->demo, server->time, wk_start_packet(&server->packet, WK_PACKET_SNAPSHOT, recorder->epoch),
                  packet);
    if (reliable)
        wk_feed_receipt(recorder->feed, server->timeline->frame);
    else
        recorder->sequence++;
}

// The camera starts where a player would.
static const wk_buffer *introduction(wk_server *server) {
    wk_player_report report = {.has_state = true};
    wk_sim_start_view(server->world, &report.state.move.state.origin, &report.state.view);
    wk_buffer_truncate(&server->body, 0);
    wk_put_player_report(&server->body, &report);
    server->recorder.introduced = true;
    return &server->body;
}

void wk_recorder_write_snapshot(wk_server *server) {
    wk_recorder *recorder = &server->recorder;
    if (!recorder->feed)
        return;
    const wk_feed_request request = {.wanted = wk_interest_choose_all(server->interest),
                                     .budget = SIZE_MAX,
                                     .packet_size = PACKET_BYTES,
                                     .preface = recorder->introduced ? nullptr : introduction(server),
                                     .context = server,
                                     .send = write_packet};
    wk_feed_write(recorder->feed, &request);
    wk_feed_acknowledge(recorder->feed, (wk_acks){(uint16_t)(recorder->sequence - 1), UINT64_MAX});
    wk_demo_flush(&recorder->demo);
    if (!recorder->demo.file)
        wk_recorder_stop(server);
}

void wk_recorder_write_event(wk_server *server, const wk_buffer *message) {
    wk_put_varint(wk_start_packet(&server->packet, WK_PACKET_EVENT, server->recorder.epoch), 0);
    wk_demo_write(&server->recorder.demo, server->time, &server->packet, message);
}

static bool record(void *context, const wk_call *call) {
    wk_server *server = context;
    wk_demo demo;
    if (!wk_demo_create(&demo, call->words[0], server->time, call->err))
        return false;
    wk_recorder_stop(server);
    server->recorder.demo = demo;
    wk_recorder_restart(server);
    wk_print_json(call->answer, json_pack("{so}", "recording", wk_json_text(call->words[0])));
    return true;
}

static bool stop(void *context, const wk_call *call) {
    wk_recorder_stop(context);
    wk_print_json(call->answer, json_pack("{sn}", "recording"));
    return true;
}

static const wk_console_command commands[] = {
    {"record", "FILE", "Record the game to a new file, for `welkin replay`", 1, 1, record},
    {"stop", "", "End the recording", 0, 0, stop},
};

void wk_recorder_add_commands(wk_server *server) {
    wk_console_add(server->console, commands, WK_COUNT(commands), server);
}
