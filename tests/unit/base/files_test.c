#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "base/watch.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text) {
    wk_buffer contents = {};
    wk_error err;
    assert_ok(wk_read_file(path, 100, &contents, &err), &err);
    assert_string_equal(wk_buffer_text(&contents), text);
    wk_buffer_free(&contents);
}

/// Writes in a child whose files may hold 16 bytes, and which the limit kills or only refuses.
static int write_past_the_limit(const char *path, void (*on_limit)(int)) {
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, on_limit);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, 16});
        const char large[64] = "new";
        _exit(wk_write_file(path, large, sizeof large, WK_WRITE_DURABLE, nullptr));
    }
    int status;
    waitpid(child, &status, 0);
    return status;
}

TEST(a_full_disk_or_a_kill_leaves_the_old_file) {
    char *folder = wk_make_scratch(), *path = wk_write_scratch(folder, "deep/bans", "old");
    assert_int_equal(write_past_the_limit(path, SIG_IGN), 0);
    assert_holds(path, "old");
    assert_true(WIFSIGNALED(write_past_the_limit(path, SIG_DFL)));
    assert_holds(path, "old");
    free(path);
    wk_remove_scratch(folder);
}

TEST(replacing_keeps_links_and_permissions) {
    char *folder = wk_make_scratch(), *path = wk_write_scratch(folder, "real", "old");
    char *alias = wk_format("%s/alias", folder);
    assert_int_equal(chmod(path, 0640) | symlink(path, alias), 0);
    assert_true(wk_write_file(alias, "new", 3, 0, nullptr));
    assert_false(wk_write_file(path, "other", 5, WK_WRITE_NEW, nullptr));
    assert_holds(path, "new");
    struct stat status = {};
    stat(path, &status);
    assert_int_equal(status.st_mode & 0777, 0640);
    free(alias);
    free(path);
    wk_remove_scratch(folder);
}

TEST(reading_names_the_cause) {
    char *folder = wk_make_scratch(), *path = wk_write_scratch(folder, "text", "0123456789");
    wk_buffer contents = {};
    wk_error err;
    assert_false(wk_read_file(path, 9, &contents, &err));
    assert_contains(err.text, "the limit is 9");
    assert_false(wk_read_file(folder, 9, &contents, &err));
    assert_contains(err.text, "not a regular file");
    assert_true(wk_write_file(path, "\xff\xfex\0", 4, 0, nullptr));
    assert_false(wk_read_text(path, 9, &contents, &err));
    assert_contains(err.text, "UTF-16");
    wk_buffer_free(&contents);
    free(path);
    wk_remove_scratch(folder);
}

TEST(a_watch_waits_for_the_save_to_end) {
    char *folder = wk_make_scratch(), *path = wk_write_scratch(folder, "a.map", "one");
    wk_watch watch = wk_watch_start(path);
    assert_false(wk_watch_changed(&watch, WK_SECOND));
    free(wk_write_scratch(folder, "a.map", "t"));
    assert_false(wk_watch_changed(&watch, 2 * WK_SECOND));
    free(wk_write_scratch(folder, "a.map", "two."));
    assert_false(wk_watch_changed(&watch, 3 * WK_SECOND));
    assert_true(wk_watch_changed(&watch, 4 * WK_SECOND));
    assert_false(wk_watch_changed(&watch, 5 * WK_SECOND));
    wk_watch_free(&watch);
    free(path);
    wk_remove_scratch(folder);
}

RUN_TESTS(cmocka_unit_test(a_full_disk_or_a_kill_leaves_the_old_file),
          cmocka_unit_test(replacing_keeps_links_and_permissions), cmocka_unit_test(reading_names_the_cause),
          cmocka_unit_test(a_watch_waits_for_the_save_to_end))
