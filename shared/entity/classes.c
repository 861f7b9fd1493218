// Looking things up in a class table.
#include "base/text.h"
#include "entity/class_table.h"

wk_classes *wk_classes_new(void) {
    wk_classes *classes = WK_NEW(wk_classes, 1);
    classes->classes_by_name.ignore_case = true;
    return classes;
}

void wk_classes_destroy(wk_classes *classes) {
    if (!classes)
        return;
    WK_RELEASE(classes->classes);
    WK_RELEASE(classes->messages);
    wk_table_free(&classes->classes_by_name);
    wk_table_free(&classes->messages_by_name);
    wk_strings_free(&classes->strings);
    wk_arena_free(&classes->memory);
    free(classes);
}

size_t wk_class_count(const wk_classes *classes) {
    return classes->classes.count;
}

const wk_class_info *wk_class_at(const wk_classes *classes, size_t index) {
    return index < classes->classes.count ? classes->classes.items[index] : nullptr;
}

const wk_class_info *wk_class_find(const wk_classes *classes, const char *name) {
    return wk_table_get(&classes->classes_by_name, name);
}

bool wk_class_is(const wk_class_info *info, const char *name) {
    for (; info; info = info->base)
        if (wk_same(info->cls.name, name))
            return true;
    return false;
}

size_t wk_message_count(const wk_classes *classes) {
    return classes->messages.count;
}

const wk_message_info *wk_message_at(const wk_classes *classes, size_t index) {
    return index < classes->messages.count ? classes->messages.items[index] : nullptr;
}

const wk_message_info *wk_message_find(const wk_classes *classes, const char *name) {
    return wk_table_get(&classes->messages_by_name, name);
}

const wk_class_info *wk_class_taking(const wk_class_info *info, const wk_message_info *message) {
    for (; info; info = info->base)
        for (const wk_message *const *listed = info->cls.messages; listed && *listed; listed++)
            if (*listed == message->declaration)
                return info;
    return nullptr;
}

void wk_entity_init(wk_entity *entity, const wk_class_info *info) {
    memcpy(entity, info->defaults, info->entity_size);
    entity->data = (char *)entity + info->data_offset;
}

wk_entity *wk_entity_new(const wk_class_info *info) {
    wk_entity *entity = wk_resize(nullptr, 1, info->entity_size);
    wk_entity_init(entity, info);
    return entity;
}

void wk_entity_mark_strings(const wk_entity *entity, wk_strings *strings) {
    for (const wk_field *field = entity->cls->fields; field->name; field++)
        if (field->type == WK_TYPE_STRING)
            wk_strings_mark(strings, wk_field_get(entity, field).string);
}
