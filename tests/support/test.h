/// cmocka and what most unit tests need. Tests run in the project's root.
#pragma once

#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/// Declares a test function.
#define TEST(name) static void name([[maybe_unused]] void **state)
/// Defines main(): `RUN_TESTS(cmocka_unit_test(a), cmocka_unit_test(b))`.
#define RUN_TESTS(...)                                          \
    int main(void) {                                            \
        const struct CMUnitTest tests[] = {__VA_ARGS__};        \
        return cmocka_run_group_tests(tests, nullptr, nullptr); \
    }

#define assert_contains(text, part) wk_assert_contains(text, part, __FILE__, __LINE__)
void wk_assert_contains(const char *text, const char *part, const char *file, int line);
/// Fails the test with the error's text unless the call succeeded.
#define assert_ok(call, err) wk_assert_ok(call, err, __FILE__, __LINE__)
void wk_assert_ok(bool ok, const wk_error *err, const char *file, int line);

/// A new empty folder; give it to wk_remove_scratch.
char *wk_make_scratch(void);
/// Deletes the folder with its contents, and frees the name.
void wk_remove_scratch(char *folder);
/// Writes a text file and returns its path, to be freed.
char *wk_write_scratch(const char *folder, const char *name, const char *text);
/// The path, to be freed, of a file in the corpus of outside files. Without the corpus, skips the test and says so.
char *wk_corpus_path(const char *name);
