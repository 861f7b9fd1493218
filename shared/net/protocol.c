#include "net/protocol.h"

#include "base/clock.h"

#include <zlib.h>

enum { MAP_PART_BYTES = 32768, OWN_WORDS = sizeof(wk_own_state) / sizeof(uint32_t) };

wk_buffer *wk_start_packet(wk_buffer *buffer, wk_packet_type type, uint8_t epoch) {
    wk_buffer_truncate(buffer, 0);
    wk_put_u8(buffer, (uint8_t)type);
    wk_put_u8(buffer, epoch);
    return buffer;
}

void wk_put_welcome(wk_buffer *buffer, const wk_welcome *welcome) {
    wk_put_string(buffer, welcome->server_name);
    wk_put_string(buffer, welcome->map);
    wk_put_varint(buffer, welcome->cadence.tick);
    wk_put_varint(buffer, (uint64_t)welcome->cadence.time);
    wk_put_varint(buffer, (uint64_t)welcome->cadence.tick_length);
    wk_put_u8(buffer, (uint8_t)welcome->cadence.stride);
    wk_put_varint(buffer, welcome->map_size);
    wk_put(buffer, &welcome->map_hash, sizeof welcome->map_hash);
}

static bool is_sane(const wk_cadence *cadence) {
    return cadence->time >= 0 && cadence->time < INT64_MAX / 4 && cadence->tick_length >= WK_MILLISECOND &&
           cadence->tick_length <= WK_SECOND && cadence->stride > 0 &&
           cadence->tick_length * cadence->stride <= 2 * WK_SECOND;
}

// The map's name is printed as it is.
static bool is_one_line(const char *text) {
    while ((unsigned char)*text >= ' ')
        text++;
    return !*text;
}

bool wk_take_welcome(wk_reader *reader, wk_welcome *welcome) {
    *welcome = (wk_welcome){.server_name = wk_take_string(reader)};
    welcome->map = wk_take_string(reader);
    welcome->cadence.tick = wk_take_varint(reader);
    welcome->cadence.time = (int64_t)wk_take_varint(reader);
    welcome->cadence.tick_length = (int64_t)wk_take_varint(reader);
    welcome->cadence.stride = wk_take_u8(reader);
    welcome->map_size = wk_take_varint(reader);
    wk_take_into(reader, &welcome->map_hash, sizeof welcome->map_hash);
    return !reader->failed && welcome->map_size <= WK_MAP_MAX_BYTES && is_sane(&welcome->cadence) &&
           is_one_line(welcome->map);
}

void wk_put_map_part(wk_buffer *buffer, const wk_buffer *text, size_t *offset) {
    const size_t start = buffer->size, plain_size = WK_MIN(text->size - *offset, MAP_PART_BYTES);
    uLongf size = compressBound(plain_size);
    compress2(wk_buffer_extend(buffer, size), &size, text->data + *offset, plain_size, Z_BEST_SPEED);
    wk_buffer_truncate(buffer, start + size);
    *offset += plain_size;
}

bool wk_take_map_part(wk_reader *reader, wk_buffer *text) {
    const size_t start = text->size;
    uLongf size = MAP_PART_BYTES;
    const bool ok =
        uncompress(wk_buffer_extend(text, size), &size, reader->data + reader->position, wk_remaining(reader)) == Z_OK;
    wk_buffer_truncate(text, start + (ok ? size : 0));
    return ok;
}

void wk_put_player_report(wk_buffer *buffer, const wk_player_report *report) {
    wk_put_u16(buffer, report->command);
    if (!report->has_state)
        return;
    uint32_t words[OWN_WORDS], mask = 0;
    memcpy(words, &report->state, sizeof words);
    for (int i = 0; i < OWN_WORDS; i++)
        mask |= (uint32_t)(words[i] != 0) << i;
    wk_put_varint(buffer, mask);
    for (int i = 0; i < OWN_WORDS; i++)
        if (words[i])
            wk_put_u32(buffer, words[i]);
}

static bool is_in_reach(wk_vec3 vector) {
    return wk_length(vector) < 16 * WK_WORLD_EXTENT; // False for NaN.
}

bool wk_take_player_report(wk_reader *reader, wk_player_report *report) {
    report->command = wk_take_u16(reader);
    report->has_state = wk_remaining(reader) > 0;
    const uint64_t mask = report->has_state ? wk_take_varint(reader) : 0;
    uint32_t words[OWN_WORDS];
    for (int i = 0; i < OWN_WORDS; i++)
        words[i] = mask >> i & 1 ? wk_take_u32(reader) : 0;
    memcpy(&report->state, words, sizeof words);
    const wk_player_state *move = &report->state.move.state;
    const wk_angles view = report->state.view;
    return !reader->failed && is_in_reach(move->origin) && is_in_reach(move->velocity) && is_in_reach(move->drift) &&
           is_in_reach(wk_vec(move->eye_height, move->max_speed, move->gravity)) &&
           is_in_reach(wk_vec(view.pitch, view.yaw, view.roll));
}

void wk_put_input_report(wk_buffer *buffer, const wk_input_report *report) {
    wk_put_u16(buffer, report->acks.latest);
    wk_put_u64(buffer, report->acks.mask);
    wk_put_varint(buffer, report->state_frame);
    wk_put(buffer, &report->view_time, sizeof report->view_time);
    wk_put_u16(buffer, report->last);
    wk_put(buffer, report->commands, report->count * sizeof(wk_move_command));
}

bool wk_take_input_report(wk_reader *reader, wk_input_report *report) {
    report->acks.latest = wk_take_u16(reader);
    report->acks.mask = wk_take_u64(reader);
    report->state_frame = (uint32_t)wk_take_varint(reader);
    wk_take_into(reader, &report->view_time, sizeof report->view_time);
    report->last = wk_take_u16(reader);
    report->count = (uint8_t)WK_MIN(wk_remaining(reader) / sizeof(wk_move_command), WK_MAX_COMMANDS);
    wk_take_into(reader, report->commands, report->count * sizeof(wk_move_command));
    for (wk_move_command *command = report->commands; command < report->commands + report->count; command++) {
        command->forward = (int8_t)WK_MAX(command->forward, -INT8_MAX);
        command->left = (int8_t)WK_MAX(command->left, -INT8_MAX);
    }
    return !reader->failed && isfinite(report->view_time);
}
