#include "query/a2s.h"

#include "base/text.h"

#include <welkin/math.h>

#define WHOLE UINT32_MAX
#define SPLIT (UINT32_MAX - 1)
#define INFO_GREETING "Source Engine Query"

enum {
    PROTOCOL = 48, // With this number, clients expect GoldSrc's way of splitting.
    HAS_PORT = 0x80,
    COUNT_AT = 5,
    PART_SIZE = WK_A2S_MAX_DATAGRAM - 9,
    MAX_REPLY = 15 * PART_SIZE,
};

bool wk_a2s_is_framed(const uint8_t *data, size_t size) {
    wk_reader reader = wk_reader_of(data, size);
    return wk_take_u32(&reader) == WHOLE;
}

static void put_header(wk_buffer *out, uint8_t kind) {
    wk_put_u32(out, WHOLE);
    wk_put_u8(out, kind);
}

static uint8_t take_header(wk_reader *reader) {
    return wk_take_u32(reader) == WHOLE ? wk_take_u8(reader) : 0;
}

void wk_a2s_put_request(wk_buffer *out, wk_a2s_query query, uint32_t challenge) {
    put_header(out, query);
    if (query == WK_A2S_INFO)
        wk_put_string(out, INFO_GREETING);
    if (query != WK_A2S_INFO || challenge != WK_A2S_NO_CHALLENGE)
        wk_put_u32(out, challenge);
}

bool wk_a2s_read_request(const uint8_t *data, size_t size, wk_a2s_query *query, uint32_t *challenge) {
    wk_reader reader = wk_reader_of(data, size);
    const uint8_t kind = take_header(&reader);
    if (kind < WK_A2S_INFO || kind > WK_A2S_CHALLENGE ||
        (kind == WK_A2S_INFO && !wk_same(wk_take_string(&reader), INFO_GREETING)))
        return false;
    *query = kind;
    // A request for players or rules must be as long as the challenge that answers it, or it could amplify a flood.
    const bool bare = wk_remaining(&reader) < 4 && (kind == WK_A2S_INFO || kind == WK_A2S_CHALLENGE);
    *challenge = bare ? WK_A2S_NO_CHALLENGE : wk_take_u32(&reader);
    return !reader.failed;
}

void wk_a2s_put_challenge(wk_buffer *out, uint32_t challenge) {
    put_header(out, 'A');
    wk_put_u32(out, challenge);
}

bool wk_a2s_read_challenge(const uint8_t *data, size_t size, uint32_t *challenge) {
    wk_reader reader = wk_reader_of(data, size);
    const bool matches = take_header(&reader) == 'A';
    *challenge = wk_take_u32(&reader);
    return matches && !reader.failed;
}

void wk_a2s_put_info(wk_buffer *out, const wk_a2s_info *info) {
    put_header(out, 'I');
    wk_put_u8(out, PROTOCOL);
    wk_put_string(out, info->name);
    wk_put_string(out, info->map);
    wk_put_string(out, info->folder);
    wk_put_string(out, info->game);
    wk_put_u16(out, 0); // Steam's application id.
    const uint8_t bots = 0, dedicated = 'd', on_linux = 'l', anti_cheat = 0;
    const uint8_t facts[] = {WK_MIN(info->players, 255),
                             WK_MIN(info->max_players, 255),
                             bots,
                             dedicated,
                             on_linux,
                             info->password,
                             anti_cheat};
    wk_put(out, facts, sizeof facts);
    wk_put_string(out, info->version);
    wk_put_u8(out, HAS_PORT);
    wk_put_u16(out, info->port);
}

bool wk_a2s_read_info(const uint8_t *data, size_t size, wk_a2s_info *info) {
    wk_reader reader = wk_reader_of(data, size);
    if (take_header(&reader) != 'I')
        return false;
    wk_take_u8(&reader);
    wk_set_text(info->name, sizeof info->name, wk_take_string(&reader));
    wk_set_text(info->map, sizeof info->map, wk_take_string(&reader));
    wk_set_text(info->folder, sizeof info->folder, wk_take_string(&reader));
    wk_set_text(info->game, sizeof info->game, wk_take_string(&reader));
    wk_take_u16(&reader);
    uint8_t facts[7];
    wk_take_into(&reader, facts, sizeof facts);
    info->players = facts[0];
    info->max_players = facts[1];
    info->password = facts[5];
    wk_set_text(info->version, sizeof info->version, wk_take_string(&reader));
    info->port = wk_remaining(&reader) && wk_take_u8(&reader) & HAS_PORT ? wk_take_u16(&reader) : 0;
    return !reader.failed;
}

void wk_a2s_begin_players(wk_buffer *out) {
    put_header(out, 'D');
    wk_put_u8(out, 0);
}

void wk_a2s_add_player(wk_buffer *out, const char *name, int score, float seconds) {
    if (out->data[COUNT_AT] == UINT8_MAX || out->size + strlen(name) + 10 > MAX_REPLY)
        return;
    wk_put_u8(out, out->data[COUNT_AT]++);
    wk_put_string(out, name);
    wk_put_u32(out, (uint32_t)score);
    wk_put_f32(out, seconds);
}

void wk_a2s_begin_rules(wk_buffer *out) {
    put_header(out, 'E');
    wk_put_u16(out, 0);
}

void wk_a2s_add_rule(wk_buffer *out, const char *name, const char *value) {
    if (out->size + strlen(name) + strlen(value) + 2 > MAX_REPLY)
        return;
    if (++out->data[COUNT_AT] == 0)
        out->data[COUNT_AT + 1]++;
    wk_put_string(out, name);
    wk_put_string(out, value);
}

bool wk_a2s_part(const wk_buffer *reply, uint32_t id, int part, wk_buffer *datagram) {
    const size_t part_size = reply->size > WK_A2S_MAX_DATAGRAM ? PART_SIZE : WK_A2S_MAX_DATAGRAM;
    const size_t parts = (reply->size + part_size - 1) / part_size, start = (size_t)part * part_size;
    wk_buffer_truncate(datagram, 0);
    if (start >= reply->size)
        return false;
    if (parts > 1) {
        wk_put_u32(datagram, SPLIT);
        wk_put_u32(datagram, id & INT32_MAX); // The top bit would mean compressed.
        wk_put_u8(datagram, (uint8_t)((size_t)part << 4 | parts));
    }
    wk_put(datagram, reply->data + start, WK_MIN(part_size, reply->size - start));
    return true;
}
