#include "entity/message.h"

static void put_value(wk_buffer *buffer, const wk_field *field, wk_value value) {
    if (field->type == WK_TYPE_STRING)
        wk_put_string(buffer, value.string);
    else if (field->type == WK_TYPE_INT) // Zigzag, so that small negative numbers are short too.
        wk_put_varint(buffer, (uint32_t)value.integer << 1 ^ (value.integer < 0 ? UINT32_MAX : 0));
    else
        wk_put(buffer, &value, wk_type_size(field->type));
}

static wk_value take_value(wk_reader *reader, const wk_field *field, wk_arena *arena) {
    wk_value value = {.vector = {}};
    if (field->type == WK_TYPE_STRING) {
        value.string = wk_arena_text(arena, wk_take_string(reader));
    } else if (field->type == WK_TYPE_INT) {
        const uint32_t bits = (uint32_t)wk_take_varint(reader);
        value.integer = (int)(bits >> 1 ^ (bits & 1 ? UINT32_MAX : 0));
    } else if (field->type == WK_TYPE_BOOL) {
        value.boolean = wk_take_u8(reader) != 0;
    } else {
        wk_take_into(reader, &value, wk_type_size(field->type));
    }
    return value;
}

bool wk_letter_write(const wk_letter *letter, wk_buffer *buffer, wk_error *err) {
    const wk_message *message = &letter->info->message;
    if (letter->entity_count > WK_MAX_ADDRESSEES)
        return wk_fail(err, WK_NOWHERE, "message %s names more than %d entities", message->name, WK_MAX_ADDRESSEES);
    const size_t start = buffer->size;
    wk_put_varint(buffer, letter->info->index);
    wk_put_varint(buffer, letter->entity_count);
    for (size_t i = 0; i < letter->entity_count; i++)
        wk_put_u32(buffer, letter->entities[i].bits);
    for (const wk_field *field = message->fields; field && field->name; field++)
        put_value(buffer, field, wk_field_get(letter->data ? letter->data : letter->info->defaults, field));
    if (buffer->size - start <= WK_MAX_MESSAGE_BYTES)
        return true;
    wk_buffer_truncate(buffer, start);
    return wk_fail(err, WK_NOWHERE, "message %s is over %d bytes", message->name, WK_MAX_MESSAGE_BYTES);
}

bool wk_letter_read(wk_letter *letter, const wk_classes *classes, const void *bytes, size_t size, wk_arena *arena,
                    wk_error *err) {
    wk_reader reader = wk_reader_of(bytes, size);
    const wk_message_info *info = wk_message_at(classes, wk_take_varint(&reader));
    const uint64_t count = wk_take_varint(&reader);
    if (reader.failed || !info || count > WK_MAX_ADDRESSEES || size > WK_MAX_MESSAGE_BYTES)
        return wk_fail(err, WK_NOWHERE, "a message is unknown or too large");
    const wk_message *message = &info->message;
    wk_id *entities = WK_ARENA_NEW(arena, wk_id, count + 1);
    wk_take_into(&reader, entities, count * sizeof *entities);
    void *data = wk_arena_alloc(arena, 1, message->size + 1);
    for (const wk_field *field = message->fields; field && field->name; field++) {
        const wk_value value = take_value(&reader, field, arena);
        if (message->flags & WK_TO_SERVER && !wk_value_allowed(field, value))
            return wk_fail(err, WK_NOWHERE, "message %s: %s is out of range", message->name, field->name);
        wk_field_set(data, field, value);
    }
    if (reader.failed || wk_remaining(&reader))
        return wk_fail(err, WK_NOWHERE, "message %s has the wrong length", message->name);
    *letter = (wk_letter){.info = info, .entities = entities, .entity_count = count, .data = data};
    return true;
}
