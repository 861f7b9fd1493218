// Messages to clients, and checking those that come from them.
#include "sim/call.h"

enum { DEFAULT_RATE = 20, MAX_QUEUED_BYTES = 16 << 20 };

bool wk_send(wk_world *world, const char *message, wk_audience to, const wk_entity *about, const void *data) {
    const wk_message_info *info = wk_message_find(world->classes, message);
    const size_t start = world->outgoing_bytes.size;
    const wk_letter letter = {info, about ? &about->id : nullptr, about ? 1 : 0, data};
    wk_error err;
    if (!info || info->message.flags & WK_TO_SERVER) {
        wk_fail(&err, WK_NOWHERE, "no message to clients is called \"%s\"", message);
    } else if (start + world->outgoing.count * sizeof(wk_outgoing) > MAX_QUEUED_BYTES) {
        wk_fail(&err, WK_NOWHERE, "more than %d bytes of messages in one tick", MAX_QUEUED_BYTES);
    } else if (wk_letter_write(&letter, &world->outgoing_bytes, &err)) {
        WK_PUSH(world->outgoing, (wk_outgoing){.info = info, .to = to, .size = world->outgoing_bytes.size - start});
        return true;
    }
    wk_warn(world, about, "cannot send: %s", err.text);
    return false;
}

// A leaky bucket that holds one second's worth.
static bool within_rate(wk_player *player, const wk_message_info *info, double now) {
    while (player->allowances.count <= info->index)
        WK_PUSH(player->allowances, (wk_allowance){});
    wk_allowance *allowance = &player->allowances.items[info->index];
    const double rate = info->message.rate > 0 ? info->message.rate : DEFAULT_RATE;
    allowance->spent = fmax(0, allowance->spent - (now - allowance->at) * rate);
    allowance->at = now;
    if (allowance->spent + 1 > fmax(rate, 1) + 1e-6)
        return false;
    allowance->spent++;
    return true;
}

static int compare_ids(const void *a, const void *b) {
    const uint32_t first = ((const wk_id *)a)->bits, second = ((const wk_id *)b)->bits;
    return (first > second) - (first < second);
}

static bool names_one_twice(const wk_letter *letter, wk_arena *arena) {
    wk_id *ids = wk_arena_copy(arena, letter->entities, letter->entity_count * sizeof *ids);
    qsort(ids, letter->entity_count, sizeof *ids, compare_ids);
    for (size_t i = 1; i < letter->entity_count; i++)
        if (ids[i].bits == ids[i - 1].bits)
            return true;
    return false;
}

static wk_entity *seen_by(wk_entity *sender, wk_id id) {
    wk_entity *entity = wk_peek(sender->world, id);
    return entity && wk_sim_may_see(sender->world, sender->id, entity) ? wk_expose(entity) : nullptr;
}

static bool find_addressees(const wk_letter *letter, wk_delivery *delivery, wk_arena *arena, wk_error *err) {
    const wk_message *message = delivery->message;
    wk_entity **entities = WK_ARENA_NEW(arena, wk_entity *, letter->entity_count + 1);
    if (!letter->entity_count) {
        const bool for_players = wk_class_taking(wk_info_of(delivery->sender), letter->info);
        entities[0] = for_players ? delivery->sender : wk_first_of_class(delivery->world, letter->info->owner);
        delivery->entity_count = entities[0] != nullptr;
    }
    for (size_t i = 0; i < letter->entity_count; i++) {
        wk_entity *entity = seen_by(delivery->sender, letter->entities[i]);
        if (entity)
            entities[delivery->entity_count++] = entity;
    }
    for (size_t i = 0; i < delivery->entity_count; i++) {
        if (!wk_class_taking(wk_info_of(entities[i]), letter->info))
            return wk_fail(err, WK_NOWHERE, "message %s is not for a %s", message->name, entities[i]->cls->name);
        if (message->flags & WK_OWN_ONLY && !wk_owns(delivery->sender, entities[i]))
            return wk_fail(err, WK_NOWHERE, "message %s names a %s that is not the sender's", message->name,
                           entities[i]->cls->name);
    }
    delivery->entities = entities;
    delivery->entity = entities[0];
    return true;
}

// Strings must last as other fields' do, and a client must not reach what is hidden from it by guessing ids.
static void vet_fields(wk_entity *sender, const wk_letter *letter) {
    for (const wk_field *field = letter->info->message.fields; field && field->name; field++) {
        wk_value value = wk_field_get(letter->data, field);
        if (field->type == WK_TYPE_STRING)
            value.string = wk_string(sender->world, value.string);
        else if (field->type == WK_TYPE_ENTITY && !seen_by(sender, value.id))
            value.id = (wk_id){};
        wk_field_set((void *)letter->data, field, value);
    }
}

static bool deliver(wk_entity *sender, const wk_letter *letter, wk_arena *arena, wk_error *err) {
    const wk_message *message = &letter->info->message;
    if (!(message->flags & WK_TO_SERVER))
        return wk_fail(err, WK_NOWHERE, "message %s is not one that clients send", message->name);
    if (!within_rate(wk_record_of(sender)->player, letter->info, sender->world->time))
        return wk_fail(err, WK_NOWHERE, "message %s is being sent too often", message->name);
    if (names_one_twice(letter, arena))
        return wk_fail(err, WK_NOWHERE, "message %s names an entity twice", message->name);
    wk_delivery delivery = {.world = sender->world, .message = message, .sender = sender, .data = letter->data};
    if (!find_addressees(letter, &delivery, arena, err))
        return false;
    vet_fields(sender, letter);
    wk_entity *self = delivery.entity ? delivery.entity : sender;
    const wk_class_info *info = delivery.entity ? wk_class_taking(wk_info_of(self), letter->info) : wk_info_of(self);
    if (message->receive)
        WK_AS_CALLBACK(self, info, message->receive(&delivery));
    return true;
}

bool wk_sim_receive(wk_world *world, wk_id player, const void *bytes, size_t size, wk_error *err) {
    wk_entity *sender = wk_get(world, player);
    if (!sender || !wk_record_of(sender)->player)
        return wk_fail(err, WK_NOWHERE, "the sender is not a player");
    wk_arena_reset(&world->incoming);
    wk_letter letter;
    return wk_letter_read(&letter, world->classes, bytes, size, &world->incoming, err) &&
           deliver(sender, &letter, &world->incoming, err);
}
