// Fields as text and as JSON.
#include "base/json.h"
#include "base/text.h"
#include "entity/fields.h"
#include <float.h>
#include <limits.h>

static bool parse_floats(const char *text, float *floats, int count) {
    double numbers[3];
    if (!wk_parse_numbers(text, numbers, count))
        return false;
    for (int i = 0; i < count; i++) {
        if (fabs(numbers[i]) > FLT_MAX)
            return false;
        floats[i] = (float)numbers[i];
    }
    return true;
}

// Editors write whole numbers as "5.0" too.
static bool parse_whole(const char *text, double low, double high, int64_t *whole) {
    double number;
    if (!wk_parse_numbers(text, &number, 1) || number != floor(number) || number < low || number > high)
        return false;
    *whole = (int64_t)number;
    return true;
}

static bool parse_bool(const char *text, bool *value) {
    double number;
    if (!wk_parse_numbers(text, &number, 1))
        return wk_parse_bool(text, value);
    *value = number != 0;
    return true;
}

static bool parse_color(const char *text, wk_color *color) {
    double parts[4] = {0, 0, 0, 255};
    if (!wk_parse_numbers(text, parts, 4)) {
        parts[3] = 255;
        if (!wk_parse_numbers(text, parts, 3))
            return false;
    }
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(WK_CLAMP(parts[i], 0, 255) + 0.5);
    *color = (wk_color){bytes[0], bytes[1], bytes[2], bytes[3]};
    return true;
}

bool wk_value_parse(const wk_field *field, const char *text, wk_value *value) {
    int64_t whole = 0;
    float floats[3] = {};
    bool parsed = true;
    switch (field->type) {
    case WK_TYPE_BOOL:
        return parse_bool(text, &value->boolean);
    case WK_TYPE_INT:
        parsed = parse_whole(text, INT_MIN, field->bits ? UINT_MAX : INT_MAX, &whole);
        value->integer = (int)(uint32_t)whole;
        break;
    case WK_TYPE_FLOAT:
        return parse_floats(text, &value->number, 1);
    case WK_TYPE_TIME:
        return wk_parse_numbers(text, &value->time, 1);
    case WK_TYPE_STRING:
        value->string = text;
        break;
    case WK_TYPE_VEC3:
    case WK_TYPE_ANGLES:
        parsed = parse_floats(text, floats, 3);
        value->vector = wk_vec(floats[0], floats[1], floats[2]);
        break;
    case WK_TYPE_COLOR:
        return parse_color(text, &value->color);
    case WK_TYPE_ENTITY:
        parsed = parse_whole(text, 0, UINT32_MAX, &whole);
        value->id.bits = (uint32_t)whole;
        break;
    }
    return parsed;
}

bool wk_field_parse(void *base, const wk_field *field, const char *text, wk_strings *strings) {
    wk_value value = {};
    if (!wk_value_parse(field, text, &value) || !wk_value_allowed(field, value))
        return false;
    if (field->type == WK_TYPE_STRING)
        value.string = wk_intern(strings, text);
    wk_field_set(base, field, value);
    return true;
}

void wk_print_range(wk_buffer *buffer, const wk_field *field) {
    wk_print_float(buffer, (float)field->min);
    wk_print(buffer, " to ");
    wk_print_float(buffer, (float)field->max);
}

void wk_print_expected(wk_buffer *buffer, const wk_field *field) {
    static const char *const phrases[] = {
        [WK_TYPE_BOOL] = "0 or 1",
        [WK_TYPE_INT] = "a whole number",
        [WK_TYPE_FLOAT] = "a number",
        [WK_TYPE_TIME] = "a number",
        [WK_TYPE_STRING] = "text",
        [WK_TYPE_VEC3] = "three numbers",
        [WK_TYPE_ANGLES] = "pitch, yaw and roll",
        [WK_TYPE_COLOR] = "red, green and blue from 0 to 255",
        [WK_TYPE_ENTITY] = "an entity",
    };
    if (field->choices) {
        for (const wk_choice *choice = field->choices; choice->label; choice++)
            wk_print(buffer, "%s%d", choice == field->choices ? "one of " : ", ", choice->value);
        return;
    }
    wk_print(buffer, "%s", phrases[field->type]);
    if (wk_field_has_range(field)) {
        wk_print(buffer, field->type == WK_TYPE_STRING ? " with a length from " : " from ");
        wk_print_range(buffer, field);
    }
}

void wk_print_vec3(wk_buffer *buffer, wk_vec3 vector) {
    for (int axis = 0; axis < 3; axis++) {
        wk_print(buffer, "%s", axis ? " " : "");
        wk_print_float(buffer, wk_component(vector, axis));
    }
}

void wk_print_field(wk_buffer *buffer, const void *base, const wk_field *field) {
    const wk_value value = wk_field_get(base, field);
    switch (field->type) {
    case WK_TYPE_BOOL:
    case WK_TYPE_INT:
        wk_print(buffer, "%d", (int)wk_field_number(base, field));
        break;
    case WK_TYPE_FLOAT:
        wk_print_float(buffer, value.number);
        break;
    case WK_TYPE_TIME: // In whole microseconds and an exponent, which no locale writes differently.
        wk_print(buffer, "%.0f%s", value.time * 1e6, value.time != 0 ? "e-6" : "");
        break;
    case WK_TYPE_STRING:
        wk_print(buffer, "%s", value.string);
        break;
    case WK_TYPE_VEC3:
    case WK_TYPE_ANGLES:
        wk_print_vec3(buffer, value.vector);
        break;
    case WK_TYPE_COLOR:
        wk_print(buffer, "%d %d %d", value.color.r, value.color.g, value.color.b);
        if (value.color.a != 255)
            wk_print(buffer, " %d", value.color.a);
        break;
    case WK_TYPE_ENTITY:
        wk_print(buffer, "%u", value.id.bits);
        break;
    }
}

json_t *wk_field_json(const void *base, const wk_field *field) {
    const wk_value value = wk_field_get(base, field);
    switch (field->type) {
    case WK_TYPE_BOOL:
        return json_boolean(value.boolean);
    case WK_TYPE_INT:
        return json_integer(value.integer);
    case WK_TYPE_FLOAT:
        return wk_json_float(value.number);
    case WK_TYPE_TIME:
        return isfinite(value.time) ? json_real(value.time) : json_null();
    case WK_TYPE_STRING:
        return wk_json_text(value.string);
    case WK_TYPE_VEC3:
    case WK_TYPE_ANGLES:
        return json_pack("[ooo]", wk_json_float(value.vector.x), wk_json_float(value.vector.y),
                         wk_json_float(value.vector.z));
    case WK_TYPE_COLOR:
        return json_pack("[iii]", value.color.r, value.color.g, value.color.b);
    default:
        return value.id.bits ? json_integer(value.id.bits) : json_null();
    }
}

json_t *wk_entity_json(const wk_entity *entity) {
    json_t *object = json_pack("{sIss}", "id", (json_int_t)entity->id.bits, "classname", entity->cls->name);
    for (const wk_field *field = entity->cls->fields; field->name; field++)
        if (entity->world || field->flags & WK_NET)
            json_object_set_new(object, field->name, wk_field_json(entity, field));
    return object;
}

json_t *wk_entities_json(const wk_entity *const *entities, size_t count, const char *classname) {
    bool exact = false;
    for (size_t i = 0; classname && i < count && !exact; i++)
        exact = wk_same(entities[i]->cls->name, classname);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        if (!classname || (exact ? wk_same(entities[i]->cls->name, classname) : wk_is(entities[i], classname)))
            json_array_append_new(list, wk_entity_json(entities[i]));
    return list;
}
