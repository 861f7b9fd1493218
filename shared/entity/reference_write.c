#include "entity/reference_write.h"

#include "entity/fgd_write.h"

// A mod's text must not end a table cell or become markup.
static void put_text(wk_buffer *out, const char *text) {
    for (const char *c = text ? text : ""; *c; c++) {
        if (strchr("|\\*`<[", *c))
            wk_put_u8(out, '\\');
        wk_put_u8(out, (uint8_t)*c < ' ' ? ' ' : (uint8_t)*c);
    }
}

static const char *type_of(const wk_field *field) {
    static const char *const kinds[] = {
        [WK_KIND_NAME] = "name",   [WK_KIND_TARGET] = "target", [WK_KIND_MODEL] = "model", [WK_KIND_SPRITE] = "sprite",
        [WK_KIND_IMAGE] = "image", [WK_KIND_SKY] = "sky",       [WK_KIND_SOUND] = "sound", [WK_KIND_MAP] = "map",
    };
    return field->kind      ? kinds[field->kind]
           : field->bits    ? "flags"
           : field->choices ? "choice"
                            : wk_type_name(field->type);
}

static void put_meaning(wk_buffer *out, const wk_field *field) {
    const wk_choice *choices = field->bits ? field->bits : field->choices;
    put_text(out, field->help);
    if (wk_field_has_range(field)) {
        wk_print(out, " (");
        wk_print_range(out, field);
        wk_print(out, field->type == WK_TYPE_STRING ? " bytes)" : ")");
    }
    for (const wk_choice *choice = choices; choice && choice->label; choice++) {
        wk_print(out, "<br>%d: ", choice->value);
        put_text(out, choice->label);
    }
}

static const char *who_is_sent(const wk_field *field) {
    return !(field->flags & WK_NET)     ? ""
           : field->flags & WK_TO_TEAM  ? "team"
           : field->flags & WK_TO_OWNER ? "owner"
                                        : "yes";
}

static void put_table_head(wk_buffer *out) {
    wk_print(out, "\n| Field | Type | Default | Key | Sent | Meaning |\n| --- | --- | --- | --- | --- | --- |\n");
}

static void put_row(wk_buffer *out, const wk_field *field, unsigned key_flags) {
    wk_print(out, "| `%s` | %s | ", field->name, type_of(field));
    put_text(out, field->init);
    wk_print(out, " | %s | %s | ",
             field->flags & WK_SETTING  ? "setting"
             : field->flags & key_flags ? "yes"
                                        : "",
             who_is_sent(field));
    put_meaning(out, field);
    wk_print(out, " |\n");
}

static bool is_same_row(const wk_field *a, const wk_field *b) {
    return a->flags == b->flags && a->init == b->init && a->help == b->help && a->bits == b->bits &&
           a->choices == b->choices;
}

// What the base class's section says already is left out.
static void put_fields(wk_buffer *out, const wk_class_info *info, const wk_class_info *base) {
    const wk_field *known = base ? base->cls.fields : wk_builtin_fields;
    const size_t known_count = base ? base->field_count : wk_builtin_count;
    bool any = false;
    for (size_t i = 0; i < info->field_count; i++) {
        if (i < known_count && is_same_row(&info->cls.fields[i], &known[i]))
            continue;
        if (!any)
            put_table_head(out);
        any = true;
        put_row(out, &info->cls.fields[i], WK_KEY);
    }
}

static void put_class(wk_buffer *out, const wk_classes *classes, const wk_class_info *info) {
    const wk_class_info *base = info->base && wk_class_is_placeable(classes, info->base) ? info->base : nullptr;
    wk_print(out, "\n### %s\n\n", info->cls.name);
    put_text(out, info->cls.help);
    wk_print(out, "%s%s", info->cls.help ? ". " : "",
             info->cls.flags & WK_CLASS_INTERNAL ? "Not placed in the editor."
             : info->cls.flags & WK_CLASS_BRUSH  ? "Made of brushes."
                                                 : "A point.");
    if (base)
        wk_print(out, " It has the fields of [%s](#%s).", base->cls.name, base->cls.name);
    wk_print(out, "\n");
    put_fields(out, info, base);
}

static void put_message(wk_buffer *out, const wk_message_info *info) {
    const wk_message *message = &info->message;
    wk_print(out, "| `%s` | %s%s | ", message->name, message->flags & WK_TO_SERVER ? "server" : "clients",
             message->flags & WK_UNRELIABLE ? ", unreliably" : "");
    for (const wk_field *field = message->fields; field && field->name; field++)
        wk_print(out, "%s`%s` %s", field == message->fields ? "" : ", ", field->name, type_of(field));
    wk_print(out, " | ");
    put_text(out, message->help);
    wk_print(out, " |\n");
}

// A bare variant that mappers are not offered has nothing to say for itself.
static bool is_listed(const wk_classes *classes, const wk_class_info *info) {
    return wk_class_find(classes, info->cls.name) == info &&
           (wk_class_is_placeable(classes, info) || info->declaration->help || info->declaration->fields);
}

void wk_reference_write(const wk_classes *classes, wk_buffer *out) {
    wk_print(out, "# Entity reference\n\nWritten by `welkin fgd --reference` from the class tables. \"Key\" means that "
                  "a map can set "
                  "the field, and \"Sent\" that clients receive it.\n\n");
    for (size_t i = 0; i < wk_class_count(classes); i++)
        if (is_listed(classes, wk_class_at(classes, i)))
            wk_print(out, "[%s](#%s)\n", wk_class_at(classes, i)->cls.name, wk_class_at(classes, i)->cls.name);
    wk_print(out, "\n## Built-in fields\n\nEvery entity has these. A class lists those that it acts on.\n");
    put_table_head(out);
    for (const wk_field *field = wk_builtin_fields; field->name; field++)
        put_row(out, field, WK_KEY | WK_COMMON_KEY);
    wk_print(out, "\n## Classes\n");
    for (size_t i = 0; i < wk_class_count(classes); i++)
        if (is_listed(classes, wk_class_at(classes, i)))
            put_class(out, classes, wk_class_at(classes, i));
    wk_print(out, "\n## Messages\n\n| Message | To | Fields | Meaning |\n| --- | --- | --- | --- |\n");
    for (size_t i = 0; i < wk_message_count(classes); i++)
        put_message(out, wk_message_at(classes, i));
}
