/// The files that users keep. These samples must open in every later release.
#include "base/files.h"
#include "base/text.h"
#include "secure/roster.h"
#include "support/test.h"

#include <sys/stat.h>

TEST(a_key_file_is_made_once_and_kept_private) {
    char *folder = wk_make_scratch(), *path = wk_format("%s/new/client.key", folder);
    wk_identity first, again;
    wk_error err;
    assert_ok(wk_identity_load(path, &first, &err) && wk_identity_load(path, &again, &err), &err);
    assert_true(wk_key_equal(&first.key, &again.key));
    struct stat status = {};
    stat(path, &status);
    assert_int_equal(status.st_mode & 077, 0);
    free(path);
    wk_remove_scratch(folder);
}

TEST(a_stored_key_opens_and_a_damaged_one_is_left_alone) {
    // The first test vector of RFC 8032.
    char *folder = wk_make_scratch();
    char *path = wk_write_scratch(folder, "key",
                                  "\xef\xbb\xbf"
                                  "9D61B19DEFFD5A60BA844AF492EC2CC44449C5697B326919703BAC031CAE7F60\r\n");
    wk_identity identity;
    wk_error err;
    assert_ok(wk_identity_load(path, &identity, &err), &err);
    const wk_key_text shown = wk_key_to_text(&identity.key);
    assert_string_equal(shown.text, "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
    free(wk_write_scratch(folder, "key", "9d61"));
    const uint64_t stamp = wk_file_stamp(path);
    assert_false(wk_identity_load(path, &identity, &err));
    assert_contains(err.text, "key:1: expected a key");
    assert_int_equal(wk_file_stamp(path), stamp);
    free(path);
    wk_remove_scratch(folder);
}

TEST(a_roster_keeps_what_others_wrote) {
    char *folder = wk_make_scratch();
    wk_roster bans = {.path = wk_write_scratch(folder, "bans", "# mine\r\n\r\n  ABC\trude\rabcd")};
    wk_roster other = {.path = wk_copy_text(bans.path)};
    wk_error err;
    assert_ok(wk_roster_refresh(&bans, &err), &err);
    assert_string_equal(wk_roster_find(&bans, "abc"), "rude");
    assert_ok(wk_roster_set(&other, "10.0.0.1", "a\nforged", &err) && wk_roster_set(&bans, "abc", nullptr, &err), &err);
    assert_null(wk_roster_find(&bans, "abc"));
    assert_null(wk_roster_find(&bans, "forged"));
    wk_buffer text = {};
    assert_ok(wk_read_file(bans.path, 100, &text, &err), &err);
    assert_string_equal(wk_buffer_text(&text), "# mine\r\n\r\nabcd\n10.0.0.1 a\\x0aforged\n");
    wk_buffer_free(&text);
    wk_roster_free(&other);
    wk_roster_free(&bans);
    wk_remove_scratch(folder);
}

TEST(a_server_whose_key_has_changed_is_refused) {
    char *folder = wk_make_scratch(), *path = wk_format("%s/known_servers", folder);
    const wk_identity first = wk_identity_generate(), second = wk_identity_generate();
    wk_error err;
    assert_ok(wk_trust_server(path, "host:1", &first.key, &err) && wk_trust_server(path, "host:2", &second.key, &err),
              &err);
    assert_false(wk_trust_server(path, "HOST:1", &second.key, &err));
    assert_contains(err.text, "has changed");
    assert_ok(wk_trust_server(path, "host:1", &first.key, &err), &err);
    free(path);
    wk_remove_scratch(folder);
}

RUN_TESTS(cmocka_unit_test(a_key_file_is_made_once_and_kept_private),
          cmocka_unit_test(a_stored_key_opens_and_a_damaged_one_is_left_alone),
          cmocka_unit_test(a_roster_keeps_what_others_wrote),
          cmocka_unit_test(a_server_whose_key_has_changed_is_refused))
