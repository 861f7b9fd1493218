#include "entity/fields.h"

#include "base/text.h"
#include <float.h>
#include <limits.h>

static const struct {
    const char *name;
    size_t size, alignment;
} types[] = {
#define TYPE(name, c_type) {name, sizeof(c_type), alignof(c_type)}
    [WK_TYPE_BOOL] = TYPE("bool", bool),
    [WK_TYPE_INT] = TYPE("int", int),
    [WK_TYPE_FLOAT] = TYPE("float", float),
    [WK_TYPE_TIME] = TYPE("time", double),
    [WK_TYPE_STRING] = TYPE("string", const char *),
    [WK_TYPE_VEC3] = TYPE("vector", wk_vec3),
    [WK_TYPE_ANGLES] = TYPE("angles", wk_angles),
    [WK_TYPE_COLOR] = TYPE("color", wk_color),
    [WK_TYPE_ENTITY] = TYPE("entity", wk_id),
#undef TYPE
};

size_t wk_type_size(wk_type type) {
    return types[type].size;
}

const char *wk_type_name(wk_type type) {
    return types[type].name;
}

size_t wk_place_field(size_t *size, wk_type type) {
    const size_t alignment = types[type].alignment, offset = (*size + alignment - 1) / alignment * alignment;
    *size = offset + types[type].size;
    return offset;
}

const wk_field *wk_field_find(const wk_field *fields, const char *name) {
    const char initial = wk_lower(name[0]);
    for (const wk_field *field = fields; field && field->name; field++)
        if (wk_lower(field->name[0]) == initial && wk_same(field->name, name))
            return field;
    return nullptr;
}

wk_value wk_field_get(const void *base, const wk_field *field) {
    wk_value value = {.vector = {}};
    memcpy(&value, wk_field_address(base, field), wk_type_size(field->type));
    if (field->type == WK_TYPE_STRING && !value.string)
        value.string = "";
    return value;
}

void wk_field_set(void *base, const wk_field *field, wk_value value) {
    memcpy(wk_field_address(base, field), &value, wk_type_size(field->type));
}

double wk_field_number(const void *base, const wk_field *field) {
    const wk_value value = wk_field_get(base, field);
    switch (field->type) {
    case WK_TYPE_BOOL:
        return value.boolean;
    case WK_TYPE_INT:
        return value.integer;
    case WK_TYPE_FLOAT:
        return value.number;
    case WK_TYPE_TIME:
        return value.time;
    default:
        return 0;
    }
}

bool wk_field_set_number(void *base, const wk_field *field, double number) {
    if (isnan(number))
        return false;
    if (wk_field_has_range(field))
        number = WK_CLAMP(number, field->min, field->max);
    wk_value value;
    switch (field->type) {
    case WK_TYPE_BOOL:
        value.boolean = number != 0;
        break;
    case WK_TYPE_INT:
        value.integer = (int)WK_CLAMP(number, INT_MIN, INT_MAX);
        break;
    case WK_TYPE_FLOAT:
        value.number = (float)WK_CLAMP(number, -FLT_MAX, FLT_MAX);
        break;
    case WK_TYPE_TIME:
        value.time = WK_CLAMP(number, -DBL_MAX, DBL_MAX);
        break;
    default:
        return false;
    }
    wk_field_set(base, field, value);
    return true;
}

static bool in_range(const wk_field *field, double number) {
    return isfinite(number) && (!wk_field_has_range(field) || (number >= field->min && number <= field->max));
}

// A bound such as 0.1 must admit the float that is nearest to it.
static bool float_in_range(const wk_field *field, float number) {
    return in_range(field, number) || (wk_field_has_range(field) && isfinite(number) &&
                                       (number == (float)field->min || number == (float)field->max));
}

static bool among_choices(const wk_choice *choices, int value) {
    for (const wk_choice *choice = choices; choice && choice->label; choice++)
        if (choice->value == value)
            return true;
    return !choices;
}

bool wk_value_allowed(const wk_field *field, wk_value value) {
    switch (field->type) {
    case WK_TYPE_INT:
        return in_range(field, value.integer) && among_choices(field->choices, value.integer);
    case WK_TYPE_FLOAT:
        return float_in_range(field, value.number);
    case WK_TYPE_TIME:
        return in_range(field, value.time);
    case WK_TYPE_VEC3:
    case WK_TYPE_ANGLES:
        return float_in_range(field, value.vector.x) && float_in_range(field, value.vector.y) &&
               float_in_range(field, value.vector.z);
    case WK_TYPE_STRING:
        return strlen(value.string) <= WK_MAX_STRING && in_range(field, (double)strlen(value.string));
    default:
        return true;
    }
}

static bool is_number(wk_type type) {
    return type == WK_TYPE_BOOL || type == WK_TYPE_INT || type == WK_TYPE_FLOAT || type == WK_TYPE_TIME;
}

static void copy_field(void *to, const wk_field *to_field, const void *from, const wk_field *from_field,
                       wk_strings *strings) {
    if (to_field->type == from_field->type) {
        wk_value value = wk_field_get(from, from_field);
        if (strings && to_field->type == WK_TYPE_STRING)
            value.string = wk_intern(strings, value.string);
        wk_field_set(to, to_field, value);
    } else if (is_number(to_field->type) && is_number(from_field->type)) {
        wk_field_set_number(to, to_field, wk_field_number(from, from_field));
    } else if (strings && to_field->type != WK_TYPE_ENTITY && from_field->type != WK_TYPE_ENTITY) {
        wk_buffer text = {};
        wk_print_field(&text, from, from_field);
        wk_field_parse(to, to_field, wk_buffer_text(&text), strings);
        wk_buffer_free(&text);
    }
}

void wk_copy_fields(void *to, const wk_field *to_fields, const void *from, const wk_field *from_fields,
                    wk_strings *strings) {
    // The tables mostly run in the same order, so try the row after the last match before searching.
    const wk_field *next = from_fields;
    for (const wk_field *field = to_fields; field && field->name; field++) {
        const bool in_step = next && next->name && strcmp(next->name, field->name) == 0;
        const wk_field *source = in_step ? next : wk_field_find(from_fields, field->name);
        if (source) {
            copy_field(to, field, from, source, strings);
            next = source + 1;
        }
    }
}
