// Class tables: what they refuse, and what reaches a client.
#include "entity/fgd_write.h"
#include "entity/message.h"
#include "support/test.h"

typedef struct {
    bool on;
    int secret, mode;
    float speed;
    double since;
    const char *label;
    wk_vec3 aim;
    wk_color tint;
    wk_id friend;
} gadget;

#define GADGET_FIELDS                                                                                                 \
    WK_FIELDS(WK_FIELD(gadget, on, WK_KEY | WK_NET, .init = "yes", .help = "A \"quoted\"\nline\\"),                   \
              WK_FIELD(gadget, secret, 0, .init = "42"),                                                              \
              WK_FIELD(gadget, mode, WK_KEY | WK_NET, .init = "-2", .choices = WK_CHOICES({-2, "Low"}, {5, "High"})), \
              WK_FIELD(gadget, speed, WK_KEY | WK_NET, .init = "0.1", .min = 0.1, .max = 9, .precision = 0.5f),       \
              WK_FIELD(gadget, since, WK_NET, .init = "5184000.05"), WK_FIELD(gadget, label, WK_NET, .init = "hi"),   \
              WK_FIELD(gadget, aim, WK_NET, .init = "1 2 3"), WK_FIELD(gadget, tint, WK_NET, .init = "9 8 7"),        \
              WK_FIELD(gadget, friend, WK_NET | WK_TO_TEAM))

static const wk_message ping = {.name = "ping", .size = sizeof(gadget), .fields = GADGET_FIELDS};
static const wk_class gadget_class = {
    .name = "gadget", .size = sizeof(gadget), .fields = GADGET_FIELDS, .messages = WK_MESSAGES(&ping)};
static const wk_class faster_class = {.name = "faster",
                                      .extends = "gadget",
                                      .mins = {-1, -2, -3},
                                      .fields =
                                          WK_FIELDS(WK_INHERIT(speed, 0, .init = "8"), WK_INHERIT(target, WK_NET))};
WK_MOD(&faster_class, &gadget_class)

static wk_classes *build(const wk_mod *mod, wk_error *err) {
    return wk_classes_build(&mod, 1, err);
}

static wk_classes *send(const wk_classes *classes) {
    wk_buffer bytes = {};
    wk_classes_write(classes, &bytes);
    wk_error err;
    for (size_t size = 0; size < bytes.size; size++)
        assert_null(wk_classes_read(&(wk_reader){bytes.data, size}, &err));
    wk_classes *received = wk_classes_read(&(wk_reader){bytes.data, bytes.size}, &err);
    assert_ok(received != nullptr, &err);
    wk_buffer_free(&bytes);
    return received;
}

TEST(a_client_gets_the_replicated_fields_with_their_defaults) {
    wk_classes *server = build(&wk_mod_entry, nullptr), *client = send(server);
    const wk_class_info *sent = wk_class_find(server, "faster"), *got = wk_class_find(client, "faster");
    assert_int_equal(got->net_field_count, sent->net_field_count);
    for (size_t i = 0; i < got->net_field_count; i++) {
        assert_string_equal(got->net_fields[i]->name, sent->net_fields[i]->name);
        assert_int_equal(got->net_fields[i]->flags & 0xff, sent->net_fields[i]->flags & 0xff);
        assert_float_equal(got->net_fields[i]->precision, sent->net_fields[i]->precision, 0);
    }
    wk_entity *entity = wk_entity_new(got);
    assert_true(wk_is(entity, "gadget"));
    assert_false(wk_has_field(entity, "secret"));
    assert_true(wk_get_number(entity, "speed") == 8 && wk_get_number(entity, "since") == 5184000.05);
    assert_string_equal(wk_get_string(entity, "label"), "hi");
    assert_float_equal(entity->mins.z, -3, 0);
    free(entity);
    wk_classes_destroy(server);
    wk_classes_destroy(client);
}

TEST(a_message_arrives_as_the_same_struct) {
    wk_classes *server = build(&wk_mod_entry, nullptr), *client = send(server);
    char *label = memset(wk_alloc(70001, 1), 'x', 70000);
    const gadget sent = {true, INT32_MIN, 5, 2.5f, 1e9, label, {4, 5, 6}, {1, 2, 3, 4}, {77}};
    wk_buffer bytes = {};
    wk_arena arena = {};
    wk_letter letter = {wk_message_find(server, "ping"), &(wk_id){9}, 1, &sent};
    assert_true(wk_letter_write(&letter, &bytes, nullptr));
    assert_false(wk_letter_read(&letter, client, bytes.data, bytes.size - 1, &arena, nullptr));
    assert_true(wk_letter_read(&letter, client, bytes.data, bytes.size, &arena, nullptr));
    const gadget *got = letter.data;
    assert_true(got->on && got->secret == INT32_MIN && got->since == 1e9 && got->aim.z == 6 && got->friend.bits == 77);
    assert_string_equal(got->label, label);
    assert_int_equal(letter.entities[0].bits, 9);
    free(label);
    wk_buffer_free(&bytes);
    wk_arena_free(&arena);
    wk_classes_destroy(server);
    wk_classes_destroy(client);
}

TEST(every_field_reads_back_what_it_prints) {
    wk_classes *classes = build(&wk_mod_entry, nullptr);
    const wk_class_info *info = wk_class_find(classes, "gadget");
    wk_strings strings = {};
    wk_entity *copy = wk_alloc(1, info->entity_size);
    for (const wk_field *field = info->cls.fields; field->name; field++) {
        wk_buffer text = {};
        wk_print_field(&text, info->defaults, field);
        assert_true(wk_field_parse(copy, field, wk_buffer_text(&text), &strings));
        if (field->type != WK_TYPE_STRING)
            assert_memory_equal(wk_field_address(copy, field), wk_field_address(info->defaults, field),
                                wk_type_size(field->type));
        assert_int_equal(wk_field_parse(copy, field, "1,5", &strings), field->type == WK_TYPE_STRING);
        wk_buffer_free(&text);
    }
    free(copy);
    wk_strings_free(&strings);
    wk_classes_destroy(classes);
}

static void assert_refused(wk_class cls, const char *cause) {
    wk_error err;
    assert_null(build(&(wk_mod){WK_ABI_VERSION, (const wk_class *[]){&gadget_class, &cls, nullptr}}, &err));
    assert_contains(err.text, cause);
}

TEST(wrong_declarations_are_refused_by_name) {
    assert_refused((wk_class){.name = "two words"}, "\"two words\" cannot name a class");
    assert_refused((wk_class){.name = "gadget"}, "declared twice");
    assert_refused((wk_class){.name = "a", .extends = "gadgit"}, "the nearest is gadget");
    assert_refused((wk_class){.name = "a", .extends = "a"}, "unknown class");
    assert_refused((wk_class){.name = "a", .fields = WK_FIELDS(WK_FIELD(gadget, speed, 0))},
                   "a.speed: lies outside the struct; set .size");
    assert_refused((wk_class){.name = "a", .fields = WK_FIELDS({.name = "health"})}, "a.health: the class already has");
    assert_refused((wk_class){.name = "a", .fields = WK_FIELDS(WK_INHERIT(nothing, 0))}, "a.nothing: there is no such");
    assert_refused((wk_class){.name = "a", .fields = WK_FIELDS(WK_INHERIT(scale, 0, .init = "big"))},
                   "a.scale: expected a number as the default, got \"big\"");
    wk_error err;
    assert_null(build(&(wk_mod){.abi = 999}, &err));
    assert_contains(err.text, "version 999");
}

TEST(help_text_stays_text_in_the_fgd) {
    wk_classes *classes = build(&wk_mod_entry, nullptr);
    wk_buffer fgd = {}, hammer = {};
    wk_fgd_write(classes, WK_FGD_TRENCHBROOM, &fgd);
    wk_fgd_write(classes, WK_FGD_HAMMER, &hammer);
    assert_contains(wk_buffer_text(&fgd), "on(choices) : \"on\" : 1 : \"A 'quoted' line/\" =");
    assert_contains(wk_buffer_text(&fgd), "speed(float) : \"speed\" : \"8\" : \"speed (0.1 to 9)\"");
    assert_contains(wk_buffer_text(&hammer), "speed(string) : \"speed (0.1 to 9)\" : \"8\"\n");
    assert_null(strstr(wk_buffer_text(&hammer), "model({"));
    assert_null(strstr(wk_buffer_text(&fgd), "secret"));
    wk_buffer_free(&fgd);
    wk_buffer_free(&hammer);
    wk_classes_destroy(classes);
}

TEST(a_struct_and_a_messages_addressees_are_bounded) {
    static const wk_class huge = {.name = "huge", .size = (64 << 10) + 1};
    static const wk_id everyone[WK_MAX_ADDRESSEES + 1];
    wk_error err;
    assert_null(build(&(wk_mod){WK_ABI_VERSION, (const wk_class *[]){&huge, nullptr}}, &err));
    assert_contains(err.text, "65536");

    wk_classes *classes = build(&wk_mod_entry, &err);
    wk_letter letter = {.info = wk_message_at(classes, 0), .entities = everyone, .entity_count = WK_MAX_ADDRESSEES};
    wk_buffer bytes = {};
    assert_ok(wk_letter_write(&letter, &bytes, &err), &err);
    letter.entity_count++;
    assert_false(wk_letter_write(&letter, &bytes, &err));
    assert_contains(err.text, "4096 entities");
    wk_buffer_free(&bytes);
    wk_classes_destroy(classes);
}

RUN_TESTS(cmocka_unit_test(a_struct_and_a_messages_addressees_are_bounded),
          cmocka_unit_test(a_client_gets_the_replicated_fields_with_their_defaults),
          cmocka_unit_test(a_message_arrives_as_the_same_struct),
          cmocka_unit_test(every_field_reads_back_what_it_prints),
          cmocka_unit_test(wrong_declarations_are_refused_by_name), cmocka_unit_test(help_text_stays_text_in_the_fgd))
