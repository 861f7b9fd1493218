// A class table from a server, then a message written with it.
#include "entity/message.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_reader reader = wk_reader_of(data, size);
    wk_classes *classes = wk_classes_read(&reader, nullptr);
    if (!classes)
        return 0;
    for (size_t i = 0; i < wk_class_count(classes); i++) {
        wk_entity *entity = wk_entity_new(wk_class_at(classes, i));
        json_decref(wk_entity_json(entity));
        wk_is(entity, "unit");
        free(entity);
    }
    wk_arena arena = {};
    wk_buffer text = {};
    wk_letter letter;
    if (wk_letter_read(&letter, classes, data + reader.position, wk_remaining(&reader), &arena, nullptr))
        for (const wk_field *field = letter.info->message.fields; field->name; field++)
            wk_print_field(&text, letter.data, field);
    wk_buffer_free(&text);
    wk_arena_free(&arena);
    wk_classes_destroy(classes);
    return 0;
}
