// Which entities a client has in which channels, and what each channel needs to be sent.
#include "net/feed_state.h"

// Room in a packet for all but one record.
enum { HEADER_BYTES = 320 };

wk_feed_scratch *wk_feed_scratch_create(void) {
    return WK_NEW(wk_feed_scratch, 1);
}

void wk_feed_scratch_destroy(wk_feed_scratch *scratch) {
    WK_RELEASE(scratch->records);
    WK_RELEASE(scratch->bulk);
    free(scratch->bits.data);
    free(scratch->body.data);
    wk_buffer_free(&scratch->packet);
    free(scratch);
}

wk_feed *wk_feed_create(wk_timeline *timeline, wk_feed_scratch *scratch) {
    wk_feed *feed = WK_NEW(wk_feed, 1);
    feed->timeline = timeline;
    feed->scratch = scratch;
    feed->acked_frame = timeline->frame - 1;
    return feed;
}

void wk_feed_destroy(wk_feed *feed) {
    if (!feed)
        return;
    WK_RELEASE(feed->channels);
WK_RELEASE(feed->delivered);
    free(feed->shown);
    free(feed->channel_of);
    free(feed);
}

const uint64_t *wk_feed_shown(wk_feed *feed) {
    const size_t old = feed->slot_count, count = feed->timeline->capacity;
    if (count > old) {
        feed->shown = wk_resize(feed->shown, count / 64, sizeof(uint64_t));
        feed->channel_of = wk_resize(feed->channel_of, count, sizeof(uint32_t));
        memset(feed->shown + old / 64, 0, (count - old) / 8);
        memset(feed->channel_of + old, 0, (count - old) * sizeof(uint32_t));
        feed->slot_count = count;
    }
    return feed->shown;
}

static void deliver(wk_feed *feed, const wk_sent_packet *packet) {
    const uint32_t age = feed->frame - packet->frame;
    const size_t end = age < 64 ? WK_MIN(packet->end, feed->channels.count) : 0;
    for (size_t i = packet->first; i < end; i++) {
        wk_channel *channel = &feed->channels.items[i];
        if (!(channel->sent >> age & 1))
            continue;
        __builtin_prefetch(&feed->timeline->entities[wk_slot_of(channel->id)]);
channel->known |= UINT64_C(1) << age;
        channel->acked = WK_MAX(channel->acked, packet->frame);
        channel->initial = false;
        if (channel->state == WK_CHANNEL_LEAVING) {
            *channel = (wk_channel){0};
            feed->first_free = WK_MIN(feed->first_free, i);
        }
    }
}

static void age_channels(wk_feed *feed, const wk_feed_request *request) {
    const uint32_t frame = feed->timeline->frame, gap = frame - feed->frame;
    const wk_tracked *entities = feed->timeline->entities;
    WK_EACH (channel, feed->channels) {
channel->sent = gap < 64 ? channel->sent << gap : 0;
        channel->known = gap < 64 ? channel->known << gap : 0;
        if (channel->state != WK_CHANNEL_LIVE)
            continue;
        const uint32_t slot = wk_slot_of(channel->id);
        if (entities[slot].id.bits != channel->id.bits || !(request->wanted[slot / 64] >> slot % 64 & 1)) {
            feed->shown[slot / 64] &= ~(UINT64_C(1) << slot % 64);
            *channel = (wk_channel){.id = channel->id, .state = WK_CHANNEL_LEAVING, .last_sent = channel->last_sent};
        }
    }
}

static void open_channel(wk_feed *feed, uint32_t slot) {
    while (feed->first_free < feed->channels.count && feed->channels.items[feed->first_free].state != WK_CHANNEL_FREE)
        feed->first_free++;
    if (feed->first_free == WK_MAX_CHANNELS)
        return; // It waits until the client has acknowledged that others left.
    if (feed->first_free == feed->channels.count)
        WK_PUSH(feed->channels, (wk_channel){0});
    feed->channels.items[feed->first_free] = (wk_channel){.id = feed->timeline->entities[slot].id,
                                                          .state = WK_CHANNEL_LIVE,
                                                          .last_sent = feed->timeline->frame - 1,
                                                          .initial = !feed->frame};
    feed->channel_of[slot] = (uint32_t)feed->first_free;
    feed->shown[slot / 64] |= UINT64_C(1) << slot % 64;
}

static void open_channels(wk_feed *feed, const uint64_t *wanted) {
    for (uint32_t word = 0; word < feed->slot_count / 64; word++) {
        for (uint64_t fresh = wanted[word] & ~feed->shown[word]; fresh; fresh &= fresh - 1) {
            const uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(fresh);
            if (feed->timeline->entities[slot].id.bits)
                open_channel(feed, slot);
        }
    }
}

// Any record but a run's. With `ages`, the entity's motion code for them is ready.
static wk_record long_record(wk_feed *feed, uint32_t index, wk_ages ages) {
    const wk_timeline *timeline = feed->timeline;
    const wk_channel *channel = &feed->channels.items[index];
    const uint32_t slot = wk_slot_of(channel->id);
    const wk_tracked *tracked = &timeline->entities[slot];
    const wk_motion *motion = wk_motion_at(&timeline->motions, timeline->frame, slot);
    wk_bit_writer *bits = &feed->scratch->bits;
    wk_record record = {.code = bits->count, .channel = index, .ages = ages, .op = WK_OP_LEAVE};
    if (channel->state != WK_CHANNEL_LIVE)
        return record;
    const uint32_t class_index = (uint32_t)timeline->details[slot].layout->info->index;
    if (!channel->acked) {
        record.op = WK_OP_ENTER;
        wk_put_bits(bits, slot, WK_SLOT_BITS);
        wk_put_golomb(bits, channel->id.bits >> WK_SLOT_BITS, 1);
        wk_put_golomb(bits, class_index, 4);
        wk_put_motion(bits, motion);
        wk_timeline_put_details(timeline, bits, slot, 0, 0, channel->access);
    } else {
        record.op = WK_OP_CHANGE;
        const bool coded = ages && tracked->code_length, detailed = tracked->details_changed > channel->acked;
        wk_put_bits(bits, (ages != 0) * 2u + coded, 2);
        if (coded)
            wk_put_bits(bits, tracked->code, tracked->code_length);
        else
            wk_put_motion(bits, motion);
        wk_put_bits(bits, detailed, 1);
        if (detailed && !ages) // It may arrive after the entity has left, and must still be stepped over.
            wk_put_golomb(bits, class_index, 4);
        if (detailed)
            wk_timeline_put_details(timeline, bits, slot, ages, channel->acked, channel->access);
    }
    record.length = (uint32_t)(bits->count - record.code);
    return record;
}

// A client that gains or loses the right to some fields has no baseline that the server can use.
static void check_access(wk_channel *channel, const wk_feed_request *request) {
    const unsigned access = request->access ? request->access(request->context, channel->id) : 0;
    if (access == channel->access)
        return;
    channel->access = (uint8_t)access;
    channel->sent = channel->known = channel->acked = 0;
    channel->in_bulk = false;
}

static void plan_long_record(wk_feed *feed, const wk_feed_request *request, uint32_t index, wk_ages ages) {
    wk_feed_scratch *scratch = feed->scratch;
    const wk_record record = long_record(feed, index, ages);
    if (record.length / 8 + HEADER_BYTES <= request->packet_size) {
        scratch->records.items[scratch->records.count++] = record;
        return;
    }
    // It may arrive after its baselines are forgotten.
    WK_PUSH(scratch->bulk, ages ? long_record(feed, index, 0) : record);
    feed->channels.items[index].in_bulk = true;
    feed->channels.items[index].last_sent = feed->frame;
}

// Lists a record for each channel that the client may have wrong. False if some must wait for a reliable one.
static bool plan(wk_feed *feed, const wk_feed_request *request) {
    wk_timeline *timeline = feed->timeline;
    wk_records *records = &feed->scratch->records;
    WK_RESERVE(*records, feed->channels.count);
    bool whole = true, synced = true;
    for (uint32_t index = 0; index < feed->channels.count; index++) {
        wk_channel *channel = &feed->channels.items[index];
        if (channel->state == WK_CHANNEL_FREE)
            continue;
        const uint32_t slot = wk_slot_of(channel->id);
        wk_tracked *tracked = &timeline->entities[slot];
        const bool live = channel->state == WK_CHANNEL_LIVE;
        if (live && tracked->has_private)
            check_access(channel, request);
        synced &= !channel->initial;
        channel->sent |= 1;
        if (channel->in_bulk) {
            whole = false;
            continue;
        }
        if (live && tracked->changed <= channel->acked) {
            channel->last_sent = feed->frame;
            continue;
        }
        const wk_ages ages = wk_ages_of((uint32_t)channel->known);
        if (ages)
            tracked->code_wanted = feed->frame;
        if (ages && (tracked->code_frame != feed->frame || tracked->code_ages != ages))
            wk_timeline_encode(timeline, slot, ages);
        if (ages && tracked->code_length && tracked->details_changed <= channel->acked)
            records->items[records->count++] = (wk_record){tracked->code, index, tracked->code_length, ages, WK_OP_RUN};
        else
            plan_long_record(feed, request, index, ages);
    }
    feed->synced |= synced;
    return whole && !feed->scratch->bulk.count;
}

void wk_feed_write(wk_feed *feed, const wk_feed_request *request) {
    wk_feed_scratch *scratch = feed->scratch;
    scratch->records.count = scratch->bulk.count = scratch->bits.count = 0;
    wk_feed_shown(feed);
    for (size_t i = 0; i < feed->channels.count; i += 2) __builtin_prefetch(&feed->channels.items[i], 1);
WK_EACH (packet, feed->delivered) deliver(feed, packet);
feed->delivered.count = 0;
age_channels(feed, request);
    open_channels(feed, request->wanted);
    feed->frame = feed->timeline->frame;
    while (feed->channels.count && feed->channels.items[feed->channels.count - 1].state == WK_CHANNEL_FREE)
        feed->channels.count--;
    feed->first_free = WK_MIN(feed->first_free, feed->channels.count);

    const bool planned_whole = plan(feed, request), whole = !wk_feed_ration(feed, request) && planned_whole;
    for (size_t i = 0; !whole && i < feed->channels.count; i++)
        feed->channels.items[i].sent &= ~UINT64_C(1);
    WK_EACH (record, scratch->records) {
        feed->channels.items[record->channel].sent |= 1;
        feed->channels.items[record->channel].last_sent = feed->frame;
    }
    wk_feed_send(feed, request, (whole ? WK_SNAPSHOT_WHOLE : 0) | (feed->synced ? WK_SNAPSHOT_SYNCED : 0));
    if (scratch->bulk.count) {
        wk_buffer_truncate(&scratch->packet, 0);
        wk_feed_pack(feed, &scratch->bulk, &scratch->packet);
        request->send(request->context, &scratch->packet, true);
    }
}

static bool needs_attaching(const wk_feed *feed, wk_id id, uint32_t *index) {
    const uint32_t slot = wk_slot_of(id);
    *index = slot < feed->slot_count ? feed->channel_of[slot] : UINT32_MAX;
    if (*index >= feed->channels.count)
        return false;
    const wk_channel *channel = &feed->channels.items[*index];
    if (channel->state == WK_CHANNEL_FREE || channel->id.bits != id.bits || channel->in_bulk)
        return false;
    return !channel->acked || feed->timeline->entities[slot].details_changed > channel->acked;
}

static int by_channel(const void *a, const void *b) {
    return (int)((const wk_record *)a)->channel - (int)((const wk_record *)b)->channel;
}

void wk_feed_attach(wk_feed *feed, const wk_id *entities, size_t count, wk_buffer *packet) {
    wk_records *records = &feed->scratch->records;
    records->count = feed->scratch->bits.count = 0;
    uint32_t index;
    for (size_t i = 0; i < count; i++)
        if (needs_attaching(feed, entities[i], &index))
            WK_PUSH(*records, (wk_record){.channel = index});
    if (!records->count)
        return;
    qsort(records->items, records->count, sizeof(wk_record), by_channel);
    size_t kept = 0;
    WK_EACH (record, *records)
        if (!kept || record->channel != records->items[kept - 1].channel)
            records->items[kept++] = long_record(feed, record->channel, 0);
    records->count = kept;
    wk_feed_pack(feed, records, packet);
}

void wk_feed_acknowledge(wk_feed *feed, wk_acks acks) {
    for (uint64_t mask = acks.mask; mask; mask &= mask - 1) {
        const uint16_t sequence = (uint16_t)(acks.latest - __builtin_ctzll(mask));
        wk_sent_packet *packet = &feed->packets[sequence % WK_REMEMBERED_PACKETS];
        if (packet->frame && packet->sequence == sequence) {
            WK_PUSH(feed->delivered, *packet);
feed->acked_frame = WK_MAX(feed->acked_frame, packet->frame);
packet->frame = 0;
            feed->counts.delivered++;
        }
    }
    const uint16_t open = (uint16_t)(feed->sequence - feed->judged), passed = (uint16_t)(acks.latest - feed->judged);
    for (; acks.mask && passed < open && feed->judged != acks.latest; feed->judged++)
        feed->counts.lost += feed->packets[feed->judged % WK_REMEMBERED_PACKETS].frame != 0;
}

void wk_feed_receipt(wk_feed *feed, uint32_t frame) {
    WK_EACH (channel, feed->channels) {
        if (channel->in_bulk && channel->last_sent <= frame) {
            channel->acked = channel->last_sent;
            channel->sent = channel->known = 0;
            channel->initial = channel->in_bulk = false;
        }
    }
}

wk_feed_counts wk_feed_count(const wk_feed *feed) {
    wk_feed_counts counts = feed->counts;
    counts.unanswered = feed->timeline->frame - feed->acked_frame;
    return counts;
}
