// Messages and field changes. They arrive while the world is half updated, so they wait here until it is whole.
#include "app/state.h"
#include "base/text.h"

void wk_watch_field(wk_client *client, const char *classname, const char *field) {
    wk_events *events = &client->events;
    WK_EACH (watch, events->watches)
        if (watch->part == client->active && wk_same(watch->classname, classname) && wk_same(watch->field, field))
            return;
    if (events->watches.count == WK_MAX_WATCHES) {
        wk_log(WK_WARNING, "cannot watch %s.%s: %d fields are watched already", classname, field, WK_MAX_WATCHES);
        return;
    }
    wk_field_watch watch = {client->active};
    wk_set_text(watch.classname, sizeof watch.classname, classname);
    wk_set_text(watch.field, sizeof watch.field, field);
    WK_PUSH(events->watches, watch);
    WK_FOR (entity, wk_client_find_by_class(client, classname))
        if (wk_has_field(entity, field))
            WK_PUSH(events->waiting, (wk_waiting_event){.entity = entity->id, .watch = events->watches.count - 1});
}

void wk_events_note_change(wk_client *client, const wk_entity *entity, const wk_field *field) {
    wk_events *events = &client->events;
    for (size_t i = 0; i < events->watches.count; i++) {
        const wk_field_watch *watch = &events->watches.items[i];
        if (watch->part && (!field || wk_same(watch->field, field->name)) && wk_is(entity, watch->classname) &&
            wk_has_field(entity, watch->field))
            WK_PUSH(events->waiting, (wk_waiting_event){.entity = entity->id, .watch = i});
    }
}

void wk_events_note_message(wk_client *client, const wk_letter *letter) {
    const wk_message *message = &letter->info->message;
    void *data = wk_arena_copy(&client->events.memory, letter->data, message->size);
    for (const wk_field *field = message->fields; field && field->name; field++)
        if (field->type == WK_TYPE_STRING) {
            const char *text = wk_arena_text(&client->events.memory, wk_field_get(data, field).string);
            wk_field_set(data, field, (wk_value){.string = text});
        }
    const wk_id about = letter->entity_count ? letter->entities[0] : (wk_id){};
    WK_PUSH(client->events.waiting, (wk_waiting_event){about, message, data});
}

// Places keep their numbers while events wait, so a stopped part's are only blanked.
void wk_events_forget(wk_client *client, const wk_part *part) {
    WK_EACH (watch, client->events.watches)
        if (watch->part == part)
            watch->part = nullptr;
}

static void call_handler(wk_client *client, wk_part *part, const wk_handler *handler, const wk_waiting_event *event) {
    void *data = wk_arena_alloc(&client->scratch, 1, handler->message->size);
    for (const wk_field *field = handler->message->fields; field && field->name; field++)
        if (field->type == WK_TYPE_STRING)
            wk_field_set(data, field, (wk_value){.string = ""});
    wk_copy_fields(data, handler->message->fields, event->data, event->message->fields, nullptr);
    client->active = part;
    handler->receive(client, part->state, wk_client_get(client, event->entity), data);
    wk_hook_returned(client);
}

static void deliver_message(wk_client *client, const wk_waiting_event *event) {
    for (wk_part *part = client->parts; part < client->parts + WK_MAX_PARTS; part++) {
        for (const wk_handler *handler = part->running ? part->hooks->handlers : nullptr; handler && handler->message;
             handler++)
            if (wk_same(handler->message->name, event->message->name))
                call_handler(client, part, handler, event);
        WK_CALL_HOOK(client, part, message, event->message, wk_client_get(client, event->entity), event->data);
    }
}

static void deliver_change(wk_client *client, const wk_waiting_event *event) {
    const wk_field_watch watch = client->events.watches.items[event->watch];
    const wk_entity *entity = wk_client_get(client, event->entity);
    if (entity && watch.part)
        WK_CALL_HOOK(client, watch.part, changed, entity, watch.field);
}

void wk_events_deliver(wk_client *client, bool with_changes) {
    wk_events *events = &client->events;
    for (size_t i = 0; i < events->waiting.count; i++) {
        const wk_waiting_event event = events->waiting.items[i];
        if (event.message)
            deliver_message(client, &event);
        else if (with_changes)
            deliver_change(client, &event);
    }
    events->waiting.count = 0;
    wk_arena_reset(&events->memory);
    for (size_t i = events->watches.count; i-- > 0;)
        if (!events->watches.items[i].part)
            WK_SWAP_REMOVE(events->watches, i);
}

void wk_events_free(wk_events *events) {
    WK_RELEASE(events->watches);
    WK_RELEASE(events->waiting);
    wk_arena_free(&events->memory);
}
