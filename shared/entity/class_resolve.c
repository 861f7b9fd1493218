// Checking one declaration and merging it with what it inherits.
#include "base/text.h"
#include "entity/class_table.h"

enum { MAX_NAME = 63, MAX_STRUCT_BYTES = 64 * 1024, MAX_DEPTH = 16, STRUCT_ALIGNMENT = 16 };

// Names go into FGDs, JSON and Lua as they are.
static bool check_name(const char *what, const char *name, wk_error *err) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const size_t length = name ? strlen(name) : 0;
    if (length && length <= MAX_NAME && strspn(name, allowed) == length && (name[0] < '0' || name[0] > '9'))
        return true;
    return wk_fail(err, WK_NOWHERE, "\"%s\" cannot name a %s: use up to %d letters, digits and _, and no digit first",
                   name ? name : "", what, MAX_NAME);
}

static size_t count_fields(const wk_field *fields) {
    size_t count = 0;
    while (fields && fields[count].name)
        count++;
    return count;
}

static bool check_struct(const char *owner, size_t size, size_t field_count, wk_error *err) {
    if (size > MAX_STRUCT_BYTES)
        return wk_fail(err, WK_NOWHERE, "%s: its struct is over %d bytes", owner, MAX_STRUCT_BYTES);
    return field_count <= WK_MAX_FIELDS || wk_fail(err, WK_NOWHERE, "%s: more than %d fields", owner, WK_MAX_FIELDS);
}

static bool check_new_field(const char *owner, size_t size, const wk_field *field, wk_error *err) {
    if (!check_name("field", field->name, err))
        return wk_fail(err, WK_NOWHERE, "%s: %s", owner, err ? err->text : "");
    if ((unsigned)field->type > WK_TYPE_ENTITY)
        return wk_fail(err, WK_NOWHERE, "%s.%s: unknown type", owner, field->name);
    if (field->offset > size || wk_type_size(field->type) > size - field->offset)
        return wk_fail(err, WK_NOWHERE, "%s.%s: lies outside the struct; set .size", owner, field->name);
    return true;
}

static bool check_options(const char *owner, const wk_field *field, wk_error *err) {
    const char *cause = nullptr;
    if (!(field->min <= field->max) || !isfinite((float)field->min) || !isfinite((float)field->max))
        cause = "its range needs a finite min and max, in that order";
    else if (!(field->precision >= 0) || !isfinite(field->precision))
        cause = "its precision must be 0 or more";
    else if ((field->choices || field->bits) && field->type != WK_TYPE_INT)
        cause = "only an int can have choices or bits";
    else if ((unsigned)field->kind > WK_KIND_MAP || (field->kind && field->type != WK_TYPE_STRING))
        cause = "only a string can have a kind";
    else if (field->flags & (WK_TO_OWNER | WK_TO_TEAM) && !(field->flags & WK_NET))
        cause = "sending to its owner or team needs WK_NET too";
    return !cause || wk_fail(err, WK_NOWHERE, "%s.%s: %s", owner, field->name, cause);
}

static bool set_defaults(wk_classes *classes, const char *owner, void *base, const wk_field *fields, wk_error *err) {
    for (const wk_field *field = fields; field && field->name; field++) {
        if (!check_options(owner, field, err))
            return false;
        if (field->type == WK_TYPE_STRING)
            wk_field_set(base, field, (wk_value){.string = ""});
        if (!field->init || !*field->init || wk_field_parse(base, field, field->init, &classes->strings))
            continue;
        wk_buffer expected = {};
        wk_print_expected(&expected, field);
        wk_fail(err, WK_NOWHERE, "%s.%s: expected %s as the default, got \"%s\"", owner, field->name,
                wk_buffer_text(&expected), field->init);
        wk_buffer_free(&expected);
        return false;
    }
    return true;
}

#define FIRST_SET(first, second) ((first) ? (first) : (second))

static void apply_override(wk_field *field, const wk_field *change) {
    field->flags |= change->flags & ~(unsigned)WK_OVERRIDE;
    field->init = FIRST_SET(change->init, field->init);
    field->help = FIRST_SET(change->help, field->help);
    field->kind = FIRST_SET(change->kind, field->kind);
    field->choices = FIRST_SET(change->choices, field->choices);
    field->bits = FIRST_SET(change->bits, field->bits);
    if (change->precision != 0)
        field->precision = change->precision;
    if (change->min != 0 || change->max != 0) {
        field->min = change->min;
        field->max = change->max;
    }
}

static bool merge_field(wk_class_info *info, wk_field *fields, const wk_field *field, wk_error *err) {
    const char *owner = info->cls.name;
    const wk_field *namesake = wk_field_find(fields, field->name);
    if (field->flags & WK_OVERRIDE) {
        if (!namesake)
            return wk_fail(err, WK_NOWHERE, "%s.%s: there is no such field to inherit", owner, field->name);
        apply_override(&fields[namesake - fields], field);
        return true;
    }
    if (namesake || wk_same(field->name, "id") || wk_same(field->name, "classname"))
        return wk_fail(err, WK_NOWHERE, "%s.%s: the class already has this field; rename it, or inherit it", owner,
                       field->name);
    if (!check_new_field(owner, info->declaration->size, field, err))
        return false;
    fields[info->field_count] = *field;
    fields[info->field_count++].offset += info->data_offset;
    return true;
}

// Any point entity can be turned, and one that is sent to those near it can be given a model.
static void offer_point_keys(wk_class_info *info, wk_field *fields) {
    if (info->cls.flags & WK_CLASS_BRUSH || info->cls.scope != WK_SCOPE_NEAR)
        return;
    fields[wk_field_find(fields, "angles") - fields].flags |= WK_KEY;
    fields[wk_field_find(fields, "model") - fields].flags |= WK_KEY;
}

static bool merge_fields(wk_classes *classes, wk_class_info *info, wk_error *err) {
    const wk_field *own = info->declaration->fields;
    info->field_count = info->base ? info->base->field_count : wk_builtin_count;
    wk_field *fields = WK_ARENA_NEW(&classes->memory, wk_field, info->field_count + count_fields(own) + 1);
    memcpy(fields, info->base ? info->base->cls.fields : wk_builtin_fields, info->field_count * sizeof *fields);
    info->cls.fields = fields;
    for (const wk_field *field = own; field && field->name; field++)
        if (!merge_field(info, fields, field, err) || !check_struct(info->cls.name, 0, info->field_count, err))
            return false;
    offer_point_keys(info, fields);

    const wk_field **net_fields = WK_ARENA_NEW(&classes->memory, const wk_field *, info->field_count);
    for (size_t i = 0; i < info->field_count; i++)
        if (fields[i].flags & WK_NET)
            net_fields[info->net_field_count++] = &fields[i];
    info->net_fields = net_fields;
    return true;
}

static void inherit(wk_class *cls, const wk_class *base) {
#define INHERIT(member) cls->member = FIRST_SET(cls->member, base->member)
    if (!cls->tick && !cls->tick_all) {
        cls->tick = base->tick;
        cls->tick_all = base->tick_all;
    }
    INHERIT(help), INHERIT(scope), INHERIT(spawn), INHERIT(think), INHERIT(touch), INHERIT(use), INHERIT(damage);
    INHERIT(arrive), INHERIT(blocked), INHERIT(remove), INHERIT(visible);
    INHERIT(player_join), INHERIT(player_leave), INHERIT(player_input);
#undef INHERIT
    // Taking a class's place must not put the player, say, into the editor, nor a variant spawn in every map.
    const unsigned own_flags = wk_same(cls->name, base->name) ? 0 : WK_CLASS_INTERNAL | WK_CLASS_AUTO;
    cls->flags |= base->flags & ~own_flags;
    if (wk_distance(cls->mins, cls->maxs) == 0) {
        cls->mins = base->mins;
        cls->maxs = base->maxs;
    }
    if (!cls->color.r && !cls->color.g && !cls->color.b)
        cls->color = base->color;
}

static bool check_class(const wk_classes *classes, const wk_class *cls, const wk_class_info *base, wk_error *err) {
    if (!check_name("class", cls->name, err) || !check_struct(cls->name, cls->size, 0, err))
        return false;
    int depth = 0;
    for (; base; base = base->base)
        depth++;
    if (depth >= MAX_DEPTH)
        return wk_fail(err, WK_NOWHERE, "%s: extends more than %d classes", cls->name, MAX_DEPTH - 1);
    if ((unsigned)cls->scope > WK_SCOPE_SERVER)
        return wk_fail(err, WK_NOWHERE, "%s: unknown scope", cls->name);
    for (const wk_class_command *command = cls->commands; command && command->name; command++)
        if (!check_name("command", command->name, err))
            return false;
    return classes->classes.count < WK_MAX_CLASSES || wk_fail(err, WK_NOWHERE, "more than %d classes", WK_MAX_CLASSES);
}

wk_class_info *wk_classes_add(wk_classes *classes, const wk_class *declaration, const wk_class_info *base,
                              wk_error *err) {
    if (!check_class(classes, declaration, base, err))
        return nullptr;
    wk_class_info *info = WK_ARENA_NEW(&classes->memory, wk_class_info, 1);
    const size_t inherited = base ? base->entity_size : sizeof(wk_entity);
    const size_t data_offset = (inherited + STRUCT_ALIGNMENT - 1) / STRUCT_ALIGNMENT * STRUCT_ALIGNMENT;
    *info = (wk_class_info){.cls = *declaration,
                            .index = classes->classes.count,
                            .base = base,
                            .declaration = declaration,
                            .data_offset = data_offset,
                            .entity_size = data_offset + declaration->size};
    if (base)
        inherit(&info->cls, &base->cls);
    if (!merge_fields(classes, info, err))
        return nullptr;

    wk_entity *defaults = wk_arena_alloc(&classes->memory, 1, info->entity_size);
    *defaults =
        (wk_entity){.cls = &info->cls, .mins = info->cls.mins, .maxs = info->cls.maxs, .scope = info->cls.scope};
    if (!set_defaults(classes, info->cls.name, defaults, info->cls.fields, err))
        return nullptr;
    info->defaults = defaults;
    WK_PUSH(classes->classes, info);
    wk_table_insert(&classes->classes_by_name, info->cls.name)->pointer = info;
    return info;
}

static bool check_message(const wk_message *message, wk_error *err) {
    if (!check_name("message", message->name, err) ||
        !check_struct(message->name, message->size, count_fields(message->fields), err))
        return false;
    for (const wk_field *field = message->fields; field && field->name; field++) {
        if (!check_new_field(message->name, message->size, field, err))
            return false;
        if (wk_field_find(message->fields, field->name) != field)
            return wk_fail(err, WK_NOWHERE, "%s.%s: declared twice", message->name, field->name);
    }
    return true;
}

bool wk_classes_add_message(wk_classes *classes, const wk_message *message, const wk_class_info *owner, wk_error *err) {
    if (!check_message(message, err))
        return false;
    // Senders pass a bare struct by the message's name, so a name must never change its fields.
    const wk_message_info *namesake = wk_message_find(classes, message->name);
    if (namesake)
        return namesake->declaration == message ||
               wk_fail(err, WK_NOWHERE, "%s: the class %s already has a message of this name", message->name,
                       namesake->owner->cls.name);
    if (classes->messages.count == WK_MAX_MESSAGES)
        return wk_fail(err, WK_NOWHERE, "more than %d messages", WK_MAX_MESSAGES);
    void *defaults = wk_arena_alloc(&classes->memory, 1, message->size + 1);
    if (!set_defaults(classes, message->name, defaults, message->fields, err))
        return false;
    wk_message_info *info = WK_ARENA_NEW(&classes->memory, wk_message_info, 1);
    *info = (wk_message_info){*message, classes->messages.count, owner, defaults, message};
    WK_PUSH(classes->messages, info);
    wk_table_insert(&classes->messages_by_name, message->name)->pointer = info;
    return true;
}
