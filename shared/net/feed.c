// Which entities a client has in which channels, and what each channel needs to be sent.
#include "net/feed_state.h"

// Room in a packet for all but one record.
enum { HEADER_BYTES = 320 };
// A snapshot takes on no more oversized records once it has this many bytes of them.
enum { BULK_BYTES = 32 << 10 };
// How many channels on an entity is asked into the cache.
enum { AHEAD = 12 };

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

// Any record but a run's. `code` is for `ages`, unless those are 0.
static wk_record long_record(wk_feed *feed, uint32_t index, wk_ages ages, wk_code code) {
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
        const bool coded = ages && wk_code_length(code), detailed = tracked->details_changed > channel->acked;
        wk_put_bits(bits, (ages != 0) * 2u + coded, 2);
        if (coded)
            wk_put_bits(bits, code.packed >> 8, wk_code_length(code));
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
    channel->sent = 1;
    channel->known = channel->acked = 0;
    channel->in_bulk = false;
}

// One snapshot being planned.
typedef struct {
    wk_feed *feed;
    const wk_feed_request *request;
    wk_ages usual_ages;
    bool whole, synced;
} plan;

static void plan_long_record(plan *p, uint32_t index, wk_ages ages, wk_code code) {
    wk_feed *feed = p->feed;
    wk_channel *channel = &feed->channels.items[index];
    if (!channel->oversized) {
        const wk_record record = long_record(feed, index, ages, code);
        if (record.length / 8 + HEADER_BYTES <= p->request->packet_size) {
            WK_PUSH(feed->scratch->records, record);
            return;
        }
        feed->scratch->bits.count = (record.code + 7) / 8 * 8; // Writing can resume only at a whole byte.
        channel->oversized = true;
    }
    WK_PUSH(feed->scratch->bulk, (wk_record){.code = channel->last_sent, .channel = index});
    p->whole = false;
}

// Lists a record for the channel if the client may have it wrong.
[[gnu::always_inline]] static inline void plan_live_channel(plan *p, uint32_t index, wk_channel *channel,
                                                            const wk_tracked *tracked) {
    wk_feed *feed = p->feed;
    if (tracked->has_private)
        check_access(channel, p->request);
    p->synced &= !channel->initial;
    if (channel->in_bulk) {
        p->whole = false;
        return;
    }
    if (tracked->changed <= channel->acked) {
        channel->last_sent = feed->frame;
        return;
    }
    const wk_ages ages = wk_ages_of((uint32_t)channel->known);
    const wk_code code =
        ages ? wk_timeline_code(feed->timeline, wk_slot_of(channel->id), ages, ages == p->usual_ages) : (wk_code){};
    if (wk_code_length(code) && tracked->details_changed <= channel->acked)
        WK_PUSH(feed->scratch->records, (wk_record){code.packed >> 8, index, wk_code_length(code), ages, WK_OP_RUN});
    else
        plan_long_record(p, index, ages, code);
}

static void plan_channels(plan *p, uint32_t gap) {
    wk_feed *feed = p->feed;
    const wk_tracked *entities = feed->timeline->entities;
    const uint64_t *wanted = p->request->wanted;
    wk_channel *channels = feed->channels.items;
    const uint64_t aging = gap < 64 ? UINT64_C(1) << gap : 0;
    for (uint32_t index = 0, count = (uint32_t)feed->channels.count; index < count; index++) {
        wk_channel *channel = &channels[index];
        if (index + AHEAD < count)
            __builtin_prefetch(&entities[wk_slot_of(channel[AHEAD].id)]);
        if (channel->state == WK_CHANNEL_FREE)
            continue;
        channel->sent = channel->sent * aging | 1;
        channel->known *= aging;
        const uint32_t slot = wk_slot_of(channel->id);
        if (channel->state == WK_CHANNEL_LIVE && entities[slot].id.bits == channel->id.bits &&
            wanted[slot / 64] >> slot % 64 & 1) {
            plan_live_channel(p, index, channel, &entities[slot]);
            continue;
        }
        if (channel->state == WK_CHANNEL_LIVE) {
            feed->shown[slot / 64] &= ~(UINT64_C(1) << slot % 64);
            *channel = (wk_channel){
                .sent = 1, .id = channel->id, .state = WK_CHANNEL_LEAVING, .last_sent = channel->last_sent};
        }
        plan_long_record(p, index, 0, (wk_code){});
    }
}

static void open_channel(plan *p, uint32_t slot, bool initial) {
    wk_feed *feed = p->feed;
    while (feed->first_free < feed->channels.count && feed->channels.items[feed->first_free].state != WK_CHANNEL_FREE)
        feed->first_free++;
    const uint32_t index = (uint32_t)feed->first_free;
    if (index == WK_MAX_CHANNELS)
        return; // It waits until the client has acknowledged that others left.
    if (index == feed->channels.count)
        WK_PUSH(feed->channels, (wk_channel){});
    const wk_tracked *tracked = &feed->timeline->entities[slot];
    wk_channel *channel = &feed->channels.items[index];
    *channel = (wk_channel){
        .sent = 1, .id = tracked->id, .state = WK_CHANNEL_LIVE, .last_sent = feed->frame - 1, .initial = initial};
    feed->channel_of[slot] = index;
    feed->shown[slot / 64] |= UINT64_C(1) << slot % 64;
    plan_live_channel(p, index, channel, tracked);
}

static void open_channels(plan *p, bool initial) {
    const wk_feed *feed = p->feed;
    for (uint32_t word = 0; word < feed->slot_count / 64; word++) {
        for (uint64_t fresh = p->request->wanted[word] & ~feed->shown[word]; fresh; fresh &= fresh - 1) {
            const uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(fresh);
            if (feed->timeline->entities[slot].id.bits)
                open_channel(p, slot, initial);
        }
    }
}

// The records from `split` on are in order of channel, as are those before it. Makes them one such list.
static void merge(wk_records *records, size_t split) {
    const size_t count = records->count, added = count - split;
    WK_RESERVE(*records, count + added);
    wk_record *items = records->items, *later = memcpy(items + count, items + split, added * sizeof *items);
    for (size_t left = split, right = added; right;) {
        const size_t place = left + right - 1;
        items[place] = left && items[left - 1].channel > later[right - 1].channel ? items[--left] : later[--right];
    }
}

// Lists what the client needs in the scratch. False if some of it travels reliably, or waits for what does.
static bool plan_snapshot(wk_feed *feed, const wk_feed_request *request) {
    wk_feed_scratch *scratch = feed->scratch;
    const uint32_t gap = feed->timeline->frame - feed->frame;
    const bool is_first = !feed->frame;
    feed->frame = feed->timeline->frame;
    feed->heard = gap < WK_HISTORY ? feed->heard << gap : 0;
    scratch->records.count = scratch->bulk.count = scratch->bits.count = 0;
    plan p = {feed, request, wk_ages_of(feed->heard), .whole = true, .synced = true};
    plan_channels(&p, gap);
    const size_t old_records = scratch->records.count;
    open_channels(&p, is_first);
    merge(&scratch->records, old_records);
    feed->synced |= p.synced;
    return p.whole;
}

static int by_channel(const void *a, const void *b) {
    return (int)((const wk_record *)a)->channel - (int)((const wk_record *)b)->channel;
}

static int by_code(const void *a, const void *b) {
    return (int)((const wk_record *)a)->code - (int)((const wk_record *)b)->code;
}

// Those that have waited longest go, with no baselines, which may be forgotten by the time that they arrive.
static void send_oversized(wk_feed *feed, const wk_feed_request *request) {
    wk_feed_scratch *scratch = feed->scratch;
    wk_records *records = &scratch->bulk;
    qsort(records->items, records->count, sizeof(wk_record), by_code);
    size_t taken = 0;
    for (scratch->bits.count = 0; taken < records->count && scratch->bits.count / 8 < BULK_BYTES; taken++) {
        const uint32_t index = records->items[taken].channel;
        wk_channel *channel = &feed->channels.items[index];
        records->items[taken] = long_record(feed, index, 0, (wk_code){});
        channel->in_bulk = true;
        channel->oversized = false;
        channel->last_sent = feed->frame;
    }
    records->count = taken;
    qsort(records->items, taken, sizeof(wk_record), by_channel);
    wk_buffer_truncate(&scratch->packet, 0);
    wk_feed_pack(feed, records, &scratch->packet);
    request->send(request->context, &scratch->packet, true);
}

void wk_feed_write(wk_feed *feed, const wk_feed_request *request) {
    wk_feed_scratch *scratch = feed->scratch;
    wk_feed_shown(feed);
    wk_feed_apply_deliveries(feed);
    const bool planned_whole = plan_snapshot(feed, request), whole = !wk_feed_ration(feed, request) && planned_whole;
    for (size_t i = 0; !whole && i < feed->channels.count; i++)
        feed->channels.items[i].sent &= ~UINT64_C(1);
    WK_EACH (record, scratch->records) {
        feed->channels.items[record->channel].sent |= 1;
        feed->channels.items[record->channel].last_sent = feed->frame;
    }
    wk_feed_send(feed, request, (whole ? WK_SNAPSHOT_WHOLE : 0) | (feed->synced ? WK_SNAPSHOT_SYNCED : 0));
    if (scratch->bulk.count && !request->congested)
        send_oversized(feed, request);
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
            records->items[kept++] = long_record(feed, record->channel, 0, (wk_code){});
    records->count = kept;
    wk_feed_pack(feed, records, packet);
}
