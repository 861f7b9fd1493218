// Choosing the records that fit a client's budget, and packing them.
#include "net/feed_state.h"

enum {
    RANKS = 256,
    OPERATION_BITS = 24, // What a record that is not part of a run costs besides itself, roughly.
    RESERVED_BITS = 136, // What its operations and the packet's end can cost.
};

// Waiting longer makes up for being further away, so everything has its turn.
static uint8_t rank_of(const wk_feed *feed, const wk_record *record, wk_vec3 viewpoint) {
    const wk_channel *channel = &feed->channels.items[record->channel];
    const wk_motion *motion = wk_motion_at(&feed->timeline->motions, feed->frame, wk_slot_of(channel->id));
    const float distance = record->op == WK_OP_LEAVE ? 0 : wk_distance(wk_motion_origin(motion), viewpoint);
    const float urgency = (float)(feed->frame - channel->last_sent) * 8448 / (256 + fminf(distance, 8192));
    const float rank = 12 * log2f(urgency);
    return (uint8_t)WK_CLAMP(rank, 0, RANKS - 1);
}

bool wk_feed_ration(wk_feed *feed, const wk_feed_request *request) {
    wk_records *records = &feed->scratch->records;
    int64_t left = 8 * (int64_t)WK_MIN(request->budget, WK_MAX_SNAPSHOT_PACKETS * request->packet_size * 3 / 4);
    if ((int64_t)(records->count * (WK_MAX_BITS + OPERATION_BITS) + feed->scratch->bits.count) <= left)
        return false;
    int64_t total = 0;
    for (size_t i = 0; i < records->count; i++) {
        const wk_record *record = &records->items[i];
        const bool in_run = i && record->op == WK_OP_RUN && record->ages == record[-1].ages;
        total += record->length + (in_run ? 1 : OPERATION_BITS);
    }
    if (total <= left)
        return false;

    int64_t costs[RANKS] = {};
    WK_EACH (record, *records) {
        record->rank = rank_of(feed, record, request->viewpoint);
        costs[record->rank] += record->length + OPERATION_BITS;
    }
    int cut = RANKS - 1;
    for (; cut > 0 && costs[cut] < left; cut--)
        left -= costs[cut];
    size_t kept = 0;
    WK_EACH (record, *records) {
        if (record->rank < cut || (record->rank == cut && left <= 0))
            continue;
        left -= record->rank == cut ? record->length + OPERATION_BITS : 0;
        records->items[kept++] = *record;
    }
    records->count = kept;
    return true;
}

static void put_operation(wk_bit_writer *body, wk_op op) {
    wk_put_bits(body, 1, op + 1u);
}

// How many records from the first on are one run of at most `room` bits.
static size_t run_length(const wk_record *first, const wk_record *end, size_t room) {
    const wk_record *record = first + 1;
    for (size_t bits = first->length; record < end; record++) {
        bits += record->length;
        if (record->op != WK_OP_RUN || record->channel != record[-1].channel + 1 || record->ages != first->ages ||
            bits > room)
            break;
    }
    return (size_t)(record - first);
}

// Several codes fit in one write.
static void put_codes(wk_bit_writer *body, const wk_record *records, size_t count) {
    uint64_t bits = 0;
    unsigned length = 0;
    for (size_t i = 0; i < count; i++) {
        if (length + records[i].length > WK_MAX_BITS) {
            wk_put_bits(body, bits, length);
            bits = length = 0;
        }
        bits = bits << records[i].length | records[i].code;
        length += records[i].length;
    }
    wk_put_bits(body, bits, length);
}

// Writes the records that fit into the scratch's body, and returns the first that did not. Moves `*next` past them.
static const wk_record *put_records(wk_feed_scratch *scratch, const wk_record *record, const wk_record *end,
                                    size_t room, uint32_t *next) {
    wk_bit_writer *body = &scratch->body;
    wk_ages ages = 0;
    body->count = 0;
    while (record != end && body->count + record->length + RESERVED_BITS <= room) {
        if (record->ages && record->ages != ages) {
            ages = record->ages;
            put_operation(body, WK_OP_AGES);
            wk_put_bits(body, ages, WK_AGES_BITS);
        }
        put_operation(body, record->op);
        wk_put_golomb(body, record->channel - *next, 0);
        if (record->op == WK_OP_RUN) {
            const size_t spent = body->count + RESERVED_BITS,
                         count = run_length(record, end, room - WK_MIN(spent, room));
            wk_put_golomb(body, (uint32_t)count - 1, 1);
            put_codes(body, record, count);
            record += count;
        } else {
            wk_bit_reader source = {scratch->bits.data, wk_bits_bytes(&scratch->bits), record->code};
            wk_copy_bits(body, &source, record->length);
            record++;
        }
        *next = record[-1].channel + 1;
    }
    return record;
}

static void finish_packet(wk_feed_scratch *scratch, uint32_t skipped, wk_buffer *packet) {
    put_operation(&scratch->body, WK_OP_END);
    wk_put_golomb(&scratch->body, skipped, 0);
    wk_put(packet, scratch->body.data, wk_bits_bytes(&scratch->body));
}

void wk_feed_send(wk_feed *feed, const wk_feed_request *request, unsigned flags) {
    wk_feed_scratch *scratch = feed->scratch;
    wk_buffer *packet = &scratch->packet;
    const wk_record *record = scratch->records.items, *end = record + scratch->records.count;
    const wk_buffer *preface = request->preface;
    uint32_t first = 0;
    do {
        wk_buffer_truncate(packet, 0);
        wk_put_varint(packet, feed->frame);
        wk_put_u8(packet, (uint8_t)(flags | WK_SNAPSHOT_NUMBERED | (preface ? WK_SNAPSHOT_PREFACE : 0)));
        wk_put_u16(packet, feed->sequence);
        if (preface) {
            wk_put_u8(packet, (uint8_t)preface->size);
            wk_put(packet, preface->data, preface->size);
            preface = nullptr;
        }
        wk_put_varint(packet, first);
        uint32_t next = first;
        record = put_records(scratch, record, end, (request->packet_size - packet->size) * 8, &next);
        const uint32_t covered = record == end ? (uint32_t)feed->channels.count : record->channel;
        finish_packet(scratch, covered - next, packet);
        feed->packets[feed->sequence % WK_REMEMBERED_PACKETS] =
            (wk_sent_packet){feed->frame, first, covered, feed->sequence};
        feed->sequence++;
        request->send(request->context, packet, false);
        first = covered;
    } while (record != end);
}

void wk_feed_pack(wk_feed *feed, const wk_records *records, wk_buffer *packet) {
    uint32_t next = records->items[0].channel;
    wk_put_varint(packet, feed->frame);
    wk_put_u8(packet, 0);
    wk_put_varint(packet, next);
    put_records(feed->scratch, records->items, records->items + records->count, SIZE_MAX / 2, &next);
    finish_packet(feed->scratch, 0, packet);
}
