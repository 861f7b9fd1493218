/// Reading and writing any field of an entity or message through its table row. `base` is the entity or the struct.
#pragma once

#include "base/bytes.h"
#include "entity/strings.h"
#include <jansson.h>
#include <welkin/entity.h>

/// The longest string that a field holds or a message carries.
#define WK_MAX_STRING (256 * 1024)

/// A value of any type; `wk_field.type` says which.
typedef union {
    bool boolean;
    int integer;
    float number;
    double time;
    const char *string; ///< Never nullptr when read
    wk_vec3 vector;
    wk_angles angles;
    wk_color color;
    wk_id id;
} wk_value;

static inline void *wk_field_address(const void *base, const wk_field *field) {
    return (char *)base + field->offset;
}
size_t wk_type_size(wk_type type);
/// "float", "vector" and so on.
const char *wk_type_name(wk_type type);

/// Returns the offset at which C would put a member after `*size` bytes, and adds the member to the size.
size_t wk_place_field(size_t *size, wk_type type);

/// Looks in a table that ends with a nameless row, or is nullptr. Ignores case. nullptr if absent.
const wk_field *wk_field_find(const wk_field *fields, const char *name);

wk_value wk_field_get(const void *base, const wk_field *field);
/// Stores the value as it is. A string is not copied.
void wk_field_set(void *base, const wk_field *field, wk_value value);
static inline bool wk_field_has_range(const wk_field *field) {
    return field->min < field->max;
}
/// A bool, int, float or time as a number; 0 for other types.
double wk_field_number(const void *base, const wk_field *field);
/// Stores a number, held to the field's range. False for NaN, or a field that is no number.
bool wk_field_set_number(void *base, const wk_field *field, double number);
/// Whether the value is finite, in range and among the choices.
bool wk_value_allowed(const wk_field *field, wk_value value);

/// Reads text as mappers type it, without checking range or choices. A string is not copied.
bool wk_value_parse(const wk_field *field, const char *text, wk_value *value);
/// Sets the field from text as mappers type it. False, with nothing changed, if it does not fit.
bool wk_field_parse(void *base, const wk_field *field, const char *text, wk_strings *strings);
/// Appends "0 to 255".
void wk_print_range(wk_buffer *buffer, const wk_field *field);
/// Appends "x y z".
void wk_print_vec3(wk_buffer *buffer, wk_vec3 vector);
/// Appends what would fit: "a number from 0 to 255".
void wk_print_expected(wk_buffer *buffer, const wk_field *field);
/// Appends text that `wk_field_parse` reads back.
void wk_print_field(wk_buffer *buffer, const void *base, const wk_field *field);
json_t *wk_field_json(const void *base, const wk_field *field);

/// Copies each field that has a namesake in `from_fields`, converting it if the type differs and it fits.
/// Strings are interned in `strings`, or shared if that is nullptr (and then nothing is converted to one).
void wk_copy_fields(void *to, const wk_field *to_fields, const void *from, const wk_field *from_fields,
                    wk_strings *strings);

/// `{"id", "classname", ...}` with every field, or with only the replicated ones on a client.
json_t *wk_entity_json(const wk_entity *entity);
/// The answer to the console's `entities`: an array of those of exactly that class or, if there is none, of the classes
/// that extend it. nullptr lists all.
json_t *wk_entities_json(const wk_entity *const *entities, size_t count, const char *classname);
