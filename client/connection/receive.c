// What the server's packets do to a connection.
#include "connection/state.h"

// Messages kept while a world loads; any more are dropped.
#define MAX_HELD ((size_t)8 << 20)
// Fewer than a wk_acks can name, so that each packet is acknowledged twice.
enum { ACKNOWLEDGE_AFTER = 30 };

static void on_appear(void *context, const wk_entity *entity) {
    const wk_connection_hooks *hooks = &((wk_connection *)context)->options.hooks;
    if (hooks->appear)
        hooks->appear(hooks->context, entity);
}

static void on_change(void *context, const wk_entity *entity, const wk_field *field) {
    const wk_connection_hooks *hooks = &((wk_connection *)context)->options.hooks;
    if (hooks->change)
        hooks->change(hooks->context, entity, field);
}

static void on_vanish(void *context, const wk_entity *entity) {
    const wk_connection_hooks *hooks = &((wk_connection *)context)->options.hooks;
    if (hooks->vanish)
        hooks->vanish(hooks->context, entity);
}

static void on_learn(void *context, const wk_entity *entity, uint32_t frame, const wk_motion *motion) {
    wk_connection_log_entity(context, entity, frame, motion);
}

void wk_connection_set_hooks(wk_connection *connection) {
    if (connection->stage)
        wk_replica_hook(connection->stage->replica, &(wk_replica_hooks){connection, on_appear, on_change, on_vanish,
                                                                        connection->log ? on_learn : nullptr});
}

static void deliver(wk_connection *connection, const uint8_t *bytes, size_t size) {
    const wk_connection_hooks *hooks = &connection->options.hooks;
    wk_letter letter;
    wk_arena_reset(&connection->letters);
    if (!wk_letter_read(&letter, connection->stage->classes, bytes, size, &connection->letters, nullptr))
        connection->statistics.undecodable++;
    else if (hooks->message && !connection->seeking)
        hooks->message(hooks->context, &letter);
}

void wk_connection_announce_world(wk_connection *connection) {
    const wk_connection_hooks *hooks = &connection->options.hooks;
    wk_connection_view(connection, connection->now);
    if (hooks->world)
        hooks->world(hooks->context);
    size_t count;
    const wk_entity *const *entities = wk_replica_entities(connection->stage->replica, &count);
    for (size_t i = 0; i < count; i++)
        on_appear(connection, entities[i]);
}

static void show_next_stage(wk_connection *connection) {
    wk_client_stage *old = connection->stage, *stage = connection->next;
    connection->stage = stage;
    connection->next = nullptr;
    connection->prediction.level = stage->level;
    connection->prediction.replica = stage->replica;
    connection->prediction.step = stage->welcome.cadence.tick_length;
    connection->next_command = connection->now;
    wk_prediction_replay(&connection->prediction);
    wk_connection_set_hooks(connection);
    wk_connection_announce_world(connection);
    wk_client_stage_close(old);
    for (wk_reader held = wk_reader_of(stage->held.data, stage->held.size); wk_remaining(&held);) {
        const uint32_t size = wk_take_u32(&held);
        deliver(connection, wk_take(&held, size, 1), size);
    }
    wk_buffer_free(&stage->held);
}

static void take_player_report(wk_connection *connection, wk_snapshot_header *header) {
    wk_player_report report;
    if (!wk_take_player_report(&header->preface, &report)) {
        connection->statistics.undecodable++;
        return;
    }
    const wk_own_state *old = &connection->prediction.confirmed;
    if (report.has_state) {
        connection->turned |= (!connection->stage && !connection->state_frame) ||
                              (!connection->replay && report.state.view_serial != old->view_serial);
        connection->state_frame = header->frame;
    }
    wk_prediction_confirm(&connection->prediction, &report);
    connection->correction_due = !connection->next;
    if (connection->recording_begun && connection->stage) {
        wk_put_gaze(wk_start_packet(&connection->packet, WK_PACKET_GAZE, connection->epoch), header->frame,
                    &connection->prediction.commands[report.command % WK_KEPT_COMMANDS]);
        wk_demo_write(&connection->recording, connection->now, &connection->packet, nullptr);
    }
}

static void count_snapshot(wk_connection *connection, wk_client_stage *stage, uint32_t frame, wk_acks before) {
    const uint16_t advance = (uint16_t)(wk_replica_acks(stage->replica).latest - before.latest);
    float *loss = &connection->statistics.loss;
    for (int i = before.mask ? WK_MIN(advance, 64) : 0; i > 0; i--)
        *loss = wk_lerp(*loss, i > 1 ? 1 : 0, 1.0f / 128);
    if (frame <= stage->frame)
        return;
    stage->frame = frame;
    connection->statistics.snapshots++;
    wk_playback_arrival(&connection->playback, connection->now, wk_frame_time(stage, frame), wk_frame_length(stage),
                        *loss);
}

static void take_snapshot(wk_connection *connection, wk_client_stage *stage, wk_reader packet, bool wants_receipt) {
    wk_snapshot_header header;
    const wk_acks before = wk_replica_acks(stage->replica);
    const wk_packet_result result = wk_replica_read(stage->replica, packet, &header);
    connection->statistics.undecodable += result == WK_PACKET_BROKEN;
    if (result == WK_PACKET_READ && wants_receipt) {
        wk_put_u32(wk_start_packet(&connection->packet, WK_PACKET_RECEIPT, connection->epoch), header.frame);
        wk_connection_transmit(connection, WK_LANE_RELIABLE);
    }
    if (result != WK_PACKET_READ || !(header.flags & WK_SNAPSHOT_NUMBERED))
        return;
    count_snapshot(connection, stage, header.frame, before);
    if (header.flags & WK_SNAPSHOT_PREFACE)
        take_player_report(connection, &header);
    if (++connection->unacknowledged >= ACKNOWLEDGE_AFTER)
        wk_connection_report_input(connection);
    if (connection->next && header.flags & WK_SNAPSHOT_SYNCED && connection->state_frame)
        show_next_stage(connection);
}

static void take_event(wk_connection *connection, wk_client_stage *stage, wk_reader packet) {
    const uint64_t size = wk_take_varint(&packet);
    const uint8_t *state = wk_take(&packet, size, 1);
    if (packet.failed) {
        connection->statistics.undecodable++;
        return;
    }
    if (size && stage->loaded)
        take_snapshot(connection, stage, wk_reader_of(state, size), false);
    if (!connection->next) {
        deliver(connection, packet.data + packet.position, wk_remaining(&packet));
    } else if (stage->held.size < MAX_HELD) {
        wk_put_u32(&stage->held, (uint32_t)wk_remaining(&packet));
        wk_put(&stage->held, packet.data + packet.position, wk_remaining(&packet));
    }
}

static void take_answer(wk_reader packet) {
    char *text = wk_copy(packet.data + packet.position, wk_remaining(&packet)), *rest = text;
    for (const char *line; (line = strtok_r(rest, "\n", &rest));)
        wk_log(WK_INFO, "server: %s", line);
    free(text);
}

static void record(wk_connection *connection, wk_packet_type type, wk_reader packet) {
    connection->recording_begun |= type == WK_PACKET_WELCOME && connection->recording.file;
    if (connection->recording_begun && type != WK_PACKET_FILE_PART && type != WK_PACKET_ANSWER)
        wk_demo_write(&connection->recording, connection->now, &(wk_buffer){(uint8_t *)packet.data, packet.size},
                      nullptr);
}

void wk_connection_receive(wk_connection *connection, wk_lane lane, wk_reader packet) {
    const uint8_t type = wk_take_u8(&packet), epoch = wk_take_u8(&packet);
    wk_client_stage *stage = wk_current_stage(connection);
    if (packet.failed || connection->closed)
        return;
    record(connection, type, packet);
    if (type == WK_PACKET_WELCOME)
        wk_connection_take_welcome(connection, epoch, packet);
    else if (type == WK_PACKET_ANSWER)
        take_answer(packet);
    else if (!stage || epoch != connection->epoch)
        return;
    else if (type == WK_PACKET_SNAPSHOT && stage->loaded)
        take_snapshot(connection, stage, packet, lane != WK_LANE_UNRELIABLE);
    else if (type == WK_PACKET_EVENT)
        take_event(connection, stage, packet);
    else if (type == WK_PACKET_GAZE && connection->replay)
        wk_gaze_learn(&stage->gaze, packet);
    else if (type == WK_PACKET_MAP_PART || type == WK_PACKET_FILE_PART || type == WK_PACKET_MANIFEST)
        wk_connection_take_content(connection, type, packet);
    else
        connection->statistics.undecodable++;
}
