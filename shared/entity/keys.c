#include "entity/keys.h"

#include "base/text.h"
#include "entity/foreign_keys.h"

bool wk_is_map_key(const wk_field *field) {
    return field && field->flags & (WK_KEY | WK_COMMON_KEY);
}

static void suggest(wk_error *finding, const char *nearest) {
    const int cause = finding->cause;
    if (nearest)
        wk_fail(finding, WK_NOWHERE, "%s; did you mean \"%s\"?", finding->text, nearest);
    finding->cause = cause;
}

const char *wk_nearest_class(const wk_classes *classes, const char *name) {
    wk_near_miss miss = {.wanted = name};
    for (size_t i = 0; i < wk_class_count(classes); i++)
        wk_near_miss_offer(&miss, wk_class_at(classes, i)->cls.name);
    return miss.best;
}

void wk_describe_unknown_class(const wk_classes *classes, const char *name, wk_where where, wk_error *finding) {
    wk_fail(finding, where, "unknown class \"%s\"", name);
    suggest(finding, wk_nearest_class(classes, name));
}

static wk_key_verdict judge_unknown(const wk_entity *entity, const wk_map_pair *pair, wk_where where,
                                    wk_error *finding) {
    const wk_class *cls = entity->cls;
    const char *key = pair->key;
    // Keys that start with an underscore are for editors and compilers.
    if (key[0] == '_' || wk_same(key, "classname") || cls->flags & WK_CLASS_ANY_KEYS)
        return WK_KEY_FINE;
    const wk_foreign_key foreign = wk_foreign_key_of(wk_info_of(entity), key);
    const bool is_set = pair->value[strspn(pair->value, " 0.")];
    if (foreign == WK_FOREIGN_EFFECT && is_set) {
        wk_fail(finding, where, "%s: Half-Life's key \"%s\" does nothing here", cls->name, key);
        return WK_KEY_UNKNOWN;
    }
    if (foreign)
        return WK_KEY_FINE;
    wk_near_miss miss = {.wanted = key};
    for (const wk_field *field = cls->fields; field->name; field++)
        if (wk_is_map_key(field))
            wk_near_miss_offer(&miss, field->name);
    wk_fail(finding, where, "%s: unknown key \"%s\"", cls->name, key);
    suggest(finding, miss.best);
    return WK_KEY_UNKNOWN;
}

// Quake's spelling: a yaw, or -1 for up and -2 for down.
static bool parse_angle(const char *text, wk_value *value) {
    const wk_field yaw = {.type = WK_TYPE_FLOAT}, angles = {.type = WK_TYPE_ANGLES};
    if (!wk_value_parse(&yaw, text, value))
        return wk_value_parse(&angles, text, value);
    const float number = value->number;
    value->angles = number == -1   ? (wk_angles){.pitch = -90}
                    : number == -2 ? (wk_angles){.pitch = 90}
                                   : (wk_angles){.yaw = number};
    return true;
}

// A value that is no number at all, in a key that the class offers, is an error. Real maps are full of numbers that
// are out of range or too few, and other games give the remaining built-in keys their own meanings, so those only warn.
static bool is_fatal(const wk_field *field, const char *value) {
    double number;
    return wk_same(field->name, "origin") || (field->flags & WK_KEY && !wk_scan_number(&value, &number));
}

static void describe_bad_value(const wk_class *cls, const wk_field *field, const wk_map_pair *pair, wk_where where,
                               wk_error *finding) {
    wk_buffer expected = {};
    wk_print_expected(&expected, field);
    const bool is_yaw = field->type == WK_TYPE_ANGLES && wk_same(pair->key, "angle");
    wk_fail(finding, where, "%s.%s: expected %s, got \"%s\"", cls->name, pair->key,
            is_yaw ? "a number" : wk_buffer_text(&expected), pair->value);
    wk_buffer_free(&expected);
}

// As in the editor, `angles` outranks `mangle`, which outranks `angle`.
static bool is_outranked(const wk_map_entity *source, const char *key) {
    return wk_map_find(source, "angles") || (wk_same(key, "angle") && wk_map_find(source, "mangle"));
}

// Quake's spelling of glass: from 0 to 1, where 0 is unset.
static bool read_alpha(wk_entity *entity, const wk_map_entity *source, const wk_map_pair *pair) {
    double alpha;
    if (!wk_same(pair->key, "alpha") || !(wk_field_find(entity->cls->fields, "rendermode")->flags & WK_KEY) ||
        !wk_parse_numbers(pair->value, &alpha, 1))
        return false;
    if (alpha > 0 && alpha < 1 && !wk_map_find(source, "rendermode")) {
        entity->rendermode = WK_RENDER_TEXTURE;
        entity->renderamt = (int)lround(alpha * 255);
    }
    return true;
}

wk_key_verdict wk_read_map_key(wk_entity *entity, const wk_map_entity *source, const wk_map_pair *pair,
                               wk_strings *strings, wk_where where, wk_error *finding) {
    const wk_field *field = wk_field_find(entity->cls->fields, pair->key);
    const bool old_angles = !wk_is_map_key(field) && (wk_same(pair->key, "angle") || wk_same(pair->key, "mangle"));
    if (old_angles && is_outranked(source, pair->key))
        return WK_KEY_FINE;
    if (old_angles)
        field = wk_field_find(entity->cls->fields, "angles");
    if (!wk_is_map_key(field))
        return read_alpha(entity, source, pair) ? WK_KEY_FINE : judge_unknown(entity, pair, where, finding);
    const bool blank = !pair->value[strspn(pair->value, " \t")];
    if (field->type == WK_TYPE_ENTITY || (blank && field->type != WK_TYPE_STRING))
        return WK_KEY_FINE;

    wk_value value = {};
    const bool readable = old_angles ? parse_angle(pair->value, &value) : wk_value_parse(field, pair->value, &value);
    if (readable && wk_value_allowed(field, value)) {
        if (field->type == WK_TYPE_STRING)
            value.string = wk_intern(strings, pair->value);
        wk_field_set(entity, field, value);
        return WK_KEY_FINE;
    }
    if (readable && !field->choices && (field->type == WK_TYPE_INT || field->type == WK_TYPE_FLOAT))
        wk_field_set_number(entity, field, field->type == WK_TYPE_INT ? value.integer : (double)value.number);
    describe_bad_value(entity->cls, field, pair, where, finding);
    return !readable && is_fatal(field, pair->value) ? WK_KEY_FATAL : WK_KEY_DOUBTFUL;
}
