#include "net/replica_state.h"

// One packet being read.
typedef struct {
    wk_replica *replica;
    wk_bit_reader bits;
    uint32_t frame;
    unsigned flags;
    uint32_t next;
    wk_ages ages;
} reading;

typedef struct {
    uint32_t words[WK_MAX_WORDS];
    const char *texts[WK_MAX_FIELDS]; // nullptr for one that was not sent.
} details;

wk_replica *wk_replica_create(const wk_classes *classes) {
    wk_replica *replica = WK_NEW(wk_replica, 1);
    *replica =
        (wk_replica){.classes = classes, .layouts = wk_layouts_create(classes), .coder = wk_motion_coder_create()};
    return replica;
}

void wk_replica_destroy(wk_replica *replica) {
    if (!replica)
        return;
    WK_EACH (each, replica->channels) {
        free(each->entity);
        free(each->versions.rows);
    }
    WK_RELEASE(replica->channels);
    WK_RELEASE(replica->entities);
    WK_RELEASE(replica->channel_of);
    wk_motion_history_free(&replica->motions);
    wk_layouts_destroy(replica->layouts);
    wk_strings_free(&replica->strings);
    wk_buffer_free(&replica->text);
    free(replica->coder);
    free(replica);
}

void wk_replica_hook(wk_replica *replica, const wk_replica_hooks *hooks) {
    replica->hooks = *hooks;
}

static wk_held_channel *channel_in_slot(const wk_replica *replica, wk_id id) {
    const uint32_t slot = wk_slot_of(id);
    if (slot >= replica->channel_of.count)
        return nullptr;
    wk_held_channel *found = &replica->channels.items[replica->channel_of.items[slot]];
    return found->entity && wk_slot_of(found->entity->id) == slot ? found : nullptr;
}

wk_entity *wk_replica_find(const wk_replica *replica, wk_id id) {
    const wk_held_channel *found = channel_in_slot(replica, id);
    return found && found->entity->id.bits == id.bits ? found->entity : nullptr;
}

const wk_motion *wk_replica_motion(const wk_replica *replica, const wk_entity *entity) {
    const uint32_t index = replica->channel_of.items[wk_slot_of(entity->id)];
    return wk_motion_at(&replica->motions, replica->channels.items[index].frame, index);
}

const wk_entity *const *wk_replica_entities(const wk_replica *replica, size_t *count) {
    *count = replica->entities.count;
    return (const wk_entity *const *)replica->entities.items;
}

wk_acks wk_replica_acks(const wk_replica *replica) {
    return replica->acks;
}

static bool reach_channel(wk_replica *replica, uint64_t count) {
    if (count > WK_MAX_CHANNELS)
        return false;
    while (replica->channels.count < count)
        WK_PUSH(replica->channels, (wk_held_channel){});
    if (count > replica->motions.capacity)
        wk_motion_history_grow(&replica->motions, count + count / 4);
    return true;
}

static void empty_channel(wk_replica *replica, wk_held_channel *emptied, uint32_t frame) {
    if (emptied->entity) {
        if (replica->hooks.vanish)
            replica->hooks.vanish(replica->hooks.context, emptied->entity);
        channel_in_slot(replica, replica->entities.items[replica->entities.count - 1]->id)->listed = emptied->listed;
        WK_SWAP_REMOVE(replica->entities, emptied->listed);
        free(emptied->entity);
        free(emptied->versions.rows);
    }
    *emptied = (wk_held_channel){.frame = frame};
}

static inline uint32_t history_at(const wk_held_channel *of, uint32_t frame) {
    return frame - of->frame < WK_HISTORY ? of->have << (frame - of->frame) : 0;
}

static inline void learn(reading *in, uint32_t index, wk_motion motion) {
    wk_replica *replica = in->replica;
    wk_held_channel *learnt = &replica->channels.items[index];
    learnt->have = history_at(learnt, in->frame) | 1;
    learnt->frame = in->frame;
    *wk_motion_at(&replica->motions, in->frame, index) = motion;
    if (replica->hooks.learn)
        replica->hooks.learn(replica->hooks.context, learnt->entity, in->frame, &motion);
}

// Passes over channels with no record, and makes room for the `records` that follow them.
static bool skip(reading *in, uint32_t count, uint64_t records) {
    wk_replica *replica = in->replica;
    if (!reach_channel(replica, (uint64_t)in->next + count + records))
        return false;
    for (uint32_t index = in->next; in->flags & WK_SNAPSHOT_WHOLE && index < in->next + count; index++) {
        wk_held_channel *same = &replica->channels.items[index];
        if (same->entity)
            learn(in, index, *wk_motion_at(&replica->motions, same->frame, index));
        else
            same->frame = in->frame;
    }
    in->next += count;
    return true;
}

static inline bool has_baselines(const reading *in, const wk_held_channel *of) {
    const uint32_t needed = 1u << wk_age(in->ages, 0) | 1u << wk_age(in->ages, 1) | 1u << wk_age(in->ages, 2);
    return (history_at(of, in->frame) & needed) == needed;
}

static inline wk_motion take_coded_motion(reading *in, uint32_t index) {
    const wk_baselines from = wk_baselines_of(&in->replica->motions, in->frame, index, in->ages);
    return wk_motion_decode(in->replica->coder, &from, &in->bits);
}

static bool read_run(reading *in, uint64_t count) {
    for (; count; count--, in->next++) {
        if (!has_baselines(in, &in->replica->channels.items[in->next]))
            return false;
        const wk_motion motion = take_coded_motion(in, in->next);
        if (wk_bits_overrun(&in->bits))
            return false;
        learn(in, in->next, motion);
    }
    return true;
}

static bool take_details(reading *in, const wk_layout *layout, const wk_word_baselines *from, details *taken) {
    if (!wk_take_words(&in->bits, from, taken->words))
        return false;
    for (size_t i = 0; i < layout->texts.count; i++) {
        taken->texts[i] = nullptr;
        if (!wk_take_bits(&in->bits, 1))
            continue;
        const uint32_t size = wk_take_golomb(&in->bits, 3);
        if (size > WK_MAX_STRING || in->bits.position / 8 + size > in->bits.size)
            return false;
        wk_buffer_truncate(&in->replica->text, 0);
        uint8_t *text = wk_buffer_extend(&in->replica->text, size);
        for (uint32_t byte = 0; byte < size; byte++)
            text[byte] = (uint8_t)wk_take_bits(&in->bits, 8);
        taken->texts[i] = wk_intern(&in->replica->strings, (const char *)text);
    }
    return !wk_bits_overrun(&in->bits);
}

static void apply_details(reading *in, wk_held_channel *to, const wk_layout *layout, const details *taken) {
    const bool is_new = !to->versions.count;
    const uint32_t *old = is_new ? layout->defaults : wk_versions_at(&to->versions, layout->word_count, in->frame);
    const wk_field *changed[WK_MAX_FIELDS];
    size_t count = 0;
    WK_EACH (number, layout->numbers) {
        if (memcmp(old + number->first_word, taken->words + number->first_word, number->word_count * 4) != 0) {
            wk_details_restore(number, taken->words, to->entity);
            changed[count++] = number->field;
        }
    }
    if (count || is_new)
        wk_versions_set(&to->versions, layout->word_count, in->frame, taken->words);
    for (size_t i = 0; i < layout->texts.count; i++) {
        const wk_field *field = layout->texts.items[i];
        if (taken->texts[i] && strcmp(taken->texts[i], wk_field_get(to->entity, field).string) != 0) {
            wk_field_set(to->entity, field, (wk_value){.string = taken->texts[i]});
            changed[count++] = field;
        }
    }
    const wk_replica_hooks *hooks = &in->replica->hooks;
    for (size_t i = 0; !is_new && hooks->change && i < count; i++)
        hooks->change(hooks->context, to->entity, changed[i]);
}

// A record that came reliably may be older than what the channel has by now. It is read, and then ignored.
static bool read_change(reading *in) {
    wk_held_channel *changed = &in->replica->channels.items[in->next];
    const bool based = wk_take_bits(&in->bits, 1), coded = wk_take_bits(&in->bits, 1);
    const bool late = in->frame < changed->frame;
    if ((based || coded) && (late || !has_baselines(in, changed)))
        return false;
    const wk_motion motion = coded ? take_coded_motion(in, in->next) : wk_take_motion(&in->bits);
    const bool detailed = wk_take_bits(&in->bits, 1);
    const size_t class_index = detailed && !based ? wk_take_golomb(&in->bits, 4) : SIZE_MAX;
    const size_t own_index = changed->entity ? wk_info_of(changed->entity)->index : SIZE_MAX;
    if (wk_bits_overrun(&in->bits) || (!late && !changed->entity))
        return false;
    if (detailed) {
        const size_t index = based ? own_index : class_index;
        if (index >= wk_class_count(in->replica->classes) || (!late && index != own_index))
            return false;
        const wk_layout *layout = &in->replica->layouts[index];
        const wk_word_baselines from =
            wk_versions_baselines(&changed->versions, layout, in->frame, based ? in->ages : 0);
        details taken;
        if (!take_details(in, layout, &from, &taken))
            return false;
        if (!late)
            apply_details(in, changed, layout, &taken);
    }
    if (!late)
        learn(in, in->next, motion);
    return true;
}

static void add_entity(wk_replica *replica, uint32_t index, const wk_layout *layout, wk_id id) {
    wk_held_channel *filled = &replica->channels.items[index];
    filled->entity = wk_entity_new(layout->info);
    filled->entity->id = id;
    filled->listed = (uint32_t)replica->entities.count;
    WK_PUSH(replica->entities, filled->entity);
    while (replica->channel_of.count <= wk_slot_of(id))
        WK_PUSH(replica->channel_of, 0);
    replica->channel_of.items[wk_slot_of(id)] = index;
}

static bool read_enter(reading *in) {
    wk_replica *replica = in->replica;
    wk_id id = {(uint32_t)wk_take_bits(&in->bits, WK_SLOT_BITS)};
    id.bits |= wk_take_golomb(&in->bits, 1) << WK_SLOT_BITS;
    const uint32_t class_index = wk_take_golomb(&in->bits, 4);
    const wk_motion motion = wk_take_motion(&in->bits);
    if (!id.bits || class_index >= wk_class_count(replica->classes))
        return false;
    const wk_layout *layout = &replica->layouts[class_index];
    const wk_word_baselines from = wk_versions_baselines(nullptr, layout, in->frame, 0);
    details taken;
    if (!take_details(in, layout, &from, &taken))
        return false;
    for (size_t i = 0; i < layout->texts.count; i++)
        if (!taken.texts[i])
            taken.texts[i] = wk_field_get(layout->info->defaults, layout->texts.items[i]).string;

    // The slot's last holder may still be here, if word of its leaving was lost.
    wk_held_channel *entered = &replica->channels.items[in->next], *holder = channel_in_slot(replica, id);
    if (in->frame < entered->frame || (holder && in->frame < holder->frame))
        return true;
    const bool is_new =
        holder != entered || entered->entity->id.bits != id.bits || wk_info_of(entered->entity) != layout->info;
    if (is_new) {
        if (holder)
            empty_channel(replica, holder, in->frame);
        empty_channel(replica, entered, in->frame);
        add_entity(replica, in->next, layout, id);
        wk_put_at(entered->entity, &motion);
    }
    apply_details(in, entered, layout, &taken);
    learn(in, in->next, motion);
    if (is_new && replica->hooks.appear)
        replica->hooks.appear(replica->hooks.context, entered->entity);
    return true;
}

static bool read_record(reading *in, wk_op op) {
    wk_held_channel *subject = &in->replica->channels.items[in->next];
    if (op == WK_OP_LEAVE && in->frame >= subject->frame)
        empty_channel(in->replica, subject, in->frame);
    const bool read = op == WK_OP_LEAVE || (op == WK_OP_ENTER ? read_enter(in) : read_change(in));
    in->next++;
    return read;
}

static bool read_operations(reading *in) {
    for (;;) {
        const unsigned op = WK_OP_END + 1 - wk_bit_length(wk_peek_bits(&in->bits, WK_OP_END + 1));
        in->bits.position += op + 1;
        if (op == WK_OP_AGES) {
            in->ages = (wk_ages)wk_take_bits(&in->bits, WK_AGES_BITS);
            continue;
        }
        const uint32_t skipped = wk_take_golomb(&in->bits, 0);
        const uint64_t count = op == WK_OP_RUN ? wk_take_golomb(&in->bits, 1) + UINT64_C(1) : op != WK_OP_END;
        if (op > WK_OP_END || wk_bits_overrun(&in->bits) || !skip(in, skipped, count))
            return false;
        if (op == WK_OP_END)
            return true;
        if (op == WK_OP_RUN ? !(in->flags & WK_SNAPSHOT_NUMBERED) || !read_run(in, count) : !read_record(in, op))
            return false;
    }
}

static void acknowledge(wk_acks *acks, uint16_t sequence) {
    const unsigned behind = ((unsigned)acks->latest - sequence) & 0xffffu;
    if (acks->mask && behind < 64)
        acks->mask |= UINT64_C(1) << behind;
    else
        *acks = (wk_acks){sequence, wk_acks_moved_to(*acks, sequence) | 1};
}

wk_packet_result wk_replica_read(wk_replica *replica, wk_reader packet, wk_snapshot_header *header) {
    const uint64_t frame = wk_take_varint(&packet);
    *header = (wk_snapshot_header){.frame = (uint32_t)frame, .flags = wk_take_u8(&packet)};
    const bool numbered = header->flags & WK_SNAPSHOT_NUMBERED;
    const uint16_t sequence = numbered ? wk_take_u16(&packet) : 0;
    const size_t preface_size = header->flags & WK_SNAPSHOT_PREFACE ? wk_take_u8(&packet) : 0;
    header->preface = wk_reader_of(wk_take(&packet, preface_size, 1), preface_size);
    const uint64_t first = wk_take_varint(&packet);
    if (packet.failed || !frame || frame >= WK_MAX_FRAME || first > WK_MAX_CHANNELS || (!numbered && header->flags))
        return WK_PACKET_BROKEN;
    if (numbered && frame < replica->frame)
        return WK_PACKET_STALE;
    replica->frame = WK_MAX(replica->frame, header->frame);

    if (wk_strings_crowded(&replica->strings)) {
        WK_EACH (entity, replica->entities)
            wk_entity_mark_strings(*entity, &replica->strings);
        wk_strings_sweep(&replica->strings);
    }
    reading in = {.replica = replica,
                  .bits = {packet.data + packet.position, wk_remaining(&packet), 0},
                  .frame = header->frame,
                  .flags = header->flags,
                  .next = (uint32_t)first};
    if (!read_operations(&in))
        return WK_PACKET_BROKEN;
    if (numbered) {
        acknowledge(&replica->acks, sequence);
        replica->rationed = !(header->flags & WK_SNAPSHOT_WHOLE);
    }
    return WK_PACKET_READ;
}
