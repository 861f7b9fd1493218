#include "base/bytes.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/table.h"
#include "support/test.h"

#include <stdio.h>

TEST(a_table_agrees_with_an_array_under_churn) {
    enum { NAMES = 200 };
    wk_table table = {.ignore_case = true};
    size_t expected[NAMES] = {};
    wk_rng rng = {7};
    for (size_t step = 1; step < 20000; step++) {
        const uint32_t which = wk_rng_below(&rng, NAMES);
        char name[16];
        snprintf(name, sizeof name, step % 2 ? "key%u" : "KEY%u", which);
        const wk_table_entry *found = wk_table_find(&table, name);
        assert_int_equal(found ? found->number : 0, expected[which]);
        expected[which] = wk_rng_below(&rng, 2) * step;
        if (expected[which])
            wk_table_insert(&table, name)->number = step;
        else
            wk_table_remove(&table, name);
    }
    wk_table_free(&table);
}

TEST(an_arena_gives_zeroed_memory_again_after_a_reset) {
    wk_arena arena = {};
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < 50000; size *= 3) {
            uint8_t *bytes = wk_arena_alloc(&arena, size, 1);
            assert_int_equal((uintptr_t)bytes % 16, 0);
            assert_int_equal(bytes[0] | bytes[size - 1], 0);
            memset(bytes, 0xff, size);
        }
        wk_arena_reset(&arena);
    }
    wk_arena_free(&arena);
}

TEST(an_array_can_push_its_own_items) {
    WK_ARRAY(int) numbers = {};
    WK_PUSH(numbers, 1);
    while (numbers.count < 100)
        WK_PUSH(numbers, numbers.items[numbers.count - 1] + 1);
    int sum = 0;
    WK_EACH (number, numbers)
        sum += *number;
    assert_int_equal(sum, 5050);
    WK_RELEASE(numbers);
}

TEST(bytes_read_back_and_every_cut_fails) {
    wk_buffer buffer = {};
    wk_put_varint(&buffer, UINT64_MAX);
    wk_put_string(&buffer, "sky");
    wk_put_u16(&buffer, 513);
    for (size_t size = 0; size <= buffer.size; size++) {
        wk_reader reader = wk_reader_of(buffer.data, size);
        const uint64_t number = wk_take_varint(&reader);
        const char *text = wk_take_string(&reader);
        const bool same = wk_take_u16(&reader) == 513 && number == UINT64_MAX && strcmp(text, "sky") == 0;
        assert_int_equal(same, size == buffer.size);
        assert_int_equal(reader.failed, size < buffer.size);
    }
    wk_reader reader = wk_reader_of(buffer.data, buffer.size);
    assert_null(wk_take(&reader, UINT64_MAX / 2 + 1, 2));
    wk_buffer_free(&buffer);
}

RUN_TESTS(cmocka_unit_test(a_table_agrees_with_an_array_under_churn),
          cmocka_unit_test(an_arena_gives_zeroed_memory_again_after_a_reset),
          cmocka_unit_test(an_array_can_push_its_own_items), cmocka_unit_test(bytes_read_back_and_every_cut_fails))
