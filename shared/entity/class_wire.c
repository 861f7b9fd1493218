// Class tables as the server sends them. Each class travels whole, with what it inherits, and the client lays out
// its own structs: it never takes an offset from the network.
#include "entity/class_table.h"

static void put_vec3(wk_buffer *buffer, wk_vec3 vector) {
    wk_put(buffer, &vector, sizeof vector);
}

static void put_field(wk_buffer *buffer, const wk_field *field, unsigned more_flags) {
    wk_put_string(buffer, field->name);
    wk_put_u8(buffer, (uint8_t)field->type);
    wk_put_u8(buffer, (uint8_t)field->kind);
    wk_put_u8(buffer, (uint8_t)(field->flags | more_flags));
    wk_put_string(buffer, field->init);
    wk_put(buffer, &field->min, sizeof field->min);
    wk_put(buffer, &field->max, sizeof field->max);
    wk_put_f32(buffer, field->precision);
}

static bool differs(const wk_field *a, const wk_field *b) {
    return a->flags != b->flags || a->init != b->init || a->min != b->min || a->max != b->max ||
           a->precision != b->precision || a->kind != b->kind;
}

static void put_class(wk_buffer *buffer, const wk_class_info *info) {
    wk_put_string(buffer, info->cls.name);
    wk_put_varint(buffer, info->base ? info->base->index + 1 : 0);
    wk_put_varint(buffer, info->cls.flags);
    wk_put_u8(buffer, (uint8_t)info->cls.scope);
    put_vec3(buffer, info->cls.mins);
    put_vec3(buffer, info->cls.maxs);
    for (size_t i = 0; i < info->field_count; i++) {
        const wk_field *field = &info->cls.fields[i];
        const bool built_in = i < wk_builtin_count;
        if (field->flags & WK_NET && (!built_in || differs(field, &wk_builtin_fields[i])))
            put_field(buffer, field, built_in ? WK_OVERRIDE : 0);
    }
    wk_put_string(buffer, nullptr);
}

static void put_message(wk_buffer *buffer, const wk_message_info *info) {
    wk_put_string(buffer, info->message.name);
    wk_put_varint(buffer, info->owner->index);
    wk_put_u8(buffer, (uint8_t)info->message.flags);
    wk_put_f32(buffer, info->message.rate);
    for (const wk_field *field = info->message.fields; field && field->name; field++)
        put_field(buffer, field, 0);
    wk_put_string(buffer, nullptr);
}

void wk_classes_write(const wk_classes *classes, wk_buffer *buffer) {
    wk_put_varint(buffer, classes->classes.count);
    WK_EACH (info, classes->classes)
        put_class(buffer, *info);
    wk_put_varint(buffer, classes->messages.count);
    WK_EACH (info, classes->messages)
        put_message(buffer, *info);
}

static const char *take_text(wk_classes *classes, wk_reader *reader) {
    return wk_arena_text(&classes->memory, wk_take_string(reader));
}

static const wk_field *take_fields(wk_classes *classes, wk_reader *reader, size_t *size) {
    wk_field fields[WK_MAX_FIELDS + 1] = {};
    size_t count = 0;
    for (const char *name; *(name = take_text(classes, reader)); count++) {
        wk_field field = {.name = name, .type = wk_take_u8(reader)};
        field.kind = wk_take_u8(reader);
        field.flags = wk_take_u8(reader);
        field.init = take_text(classes, reader);
        wk_take_into(reader, &field.min, sizeof field.min);
        wk_take_into(reader, &field.max, sizeof field.max);
        field.precision = wk_take_f32(reader);
        if (count == WK_MAX_FIELDS || field.type > WK_TYPE_ENTITY) {
            reader->failed = true;
            break;
        }
        if (!(field.flags & WK_OVERRIDE))
            field.offset = wk_place_field(size, field.type);
        fields[count] = field;
    }
    // Whole pointers' worth, as the C struct would be, so that the struct can be copied.
    *size = (*size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    return wk_arena_copy(&classes->memory, fields, (count + 1) * sizeof *fields);
}

static bool fail_damaged(wk_error *err) {
    return wk_fail(err, WK_NOWHERE, "the class table is damaged");
}

static bool take_class(wk_classes *classes, wk_reader *reader, wk_error *err) {
    wk_class *cls = WK_ARENA_NEW(&classes->memory, wk_class, 1);
    cls->name = take_text(classes, reader);
    const uint64_t base = wk_take_varint(reader);
    cls->flags = (unsigned)wk_take_varint(reader);
    cls->scope = wk_take_u8(reader);
    wk_take_into(reader, &cls->mins, sizeof cls->mins);
    wk_take_into(reader, &cls->maxs, sizeof cls->maxs);
    cls->fields = take_fields(classes, reader, &cls->size);
    if (reader->failed || base > classes->classes.count || !isfinite(wk_distance(cls->mins, cls->maxs)))
        return fail_damaged(err);
    wk_class_info *info = wk_classes_add(classes, cls, nullptr, err);
    if (!info)
        return false;
    info->base = base ? wk_class_at(classes, base - 1) : nullptr;
    info->declaration = nullptr;
    return true;
}

static bool take_message(wk_classes *classes, wk_reader *reader, wk_error *err) {
    wk_message *message = WK_ARENA_NEW(&classes->memory, wk_message, 1);
    message->name = take_text(classes, reader);
    const wk_class_info *owner = wk_class_at(classes, wk_take_varint(reader));
    message->flags = wk_take_u8(reader);
    message->rate = wk_take_f32(reader);
    message->fields = take_fields(classes, reader, &message->size);
    if (reader->failed || !owner)
        return fail_damaged(err);
    for (const wk_field *field = message->fields; field->name; field++)
        if (field->flags & WK_OVERRIDE)
            return fail_damaged(err);
    return wk_classes_add_message(classes, message, owner, err);
}

static bool take_table(wk_classes *classes, wk_reader *reader, wk_error *err) {
    for (uint64_t count = wk_take_varint(reader); count; count--)
        if (!take_class(classes, reader, err))
            return false;
    for (uint64_t count = wk_take_varint(reader); count; count--)
        if (!take_message(classes, reader, err))
            return false;
    return !reader->failed || fail_damaged(err);
}

wk_classes *wk_classes_read(wk_reader *reader, wk_error *err) {
    wk_classes *classes = wk_classes_new();
    if (take_table(classes, reader, err))
        return classes;
    wk_classes_destroy(classes);
    return nullptr;
}
