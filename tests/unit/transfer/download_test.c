#include "base/clock.h"
#include "base/random.h"
#include "base/text.h"
#include "support/test.h"
#include "transfer/download.h"
#include "transfer/store.h"
#include "transfer/upload.h"

enum { LARGE = 100 * WK_CHUNK_BYTES + 7 };

/// A server and a client, joined by function calls.
typedef struct {
    char *folder;
    wk_manifest manifest;
    wk_upload upload;
    wk_search *search;
    size_t bytes_sent;
} file_link;

static void offer_file(file_link *l, const char *name, size_t size, bool noisy, bool is_script) {
    wk_buffer data = {};
    wk_rng rng = {size};
    for (size_t i = 0; i < size; i++)
        wk_put_u8(&data, (uint8_t)(noisy ? wk_rng_next(&rng) : i % 7));
    char *path = wk_format("%s/server/%zu", l->folder, l->manifest.files.count);
    assert_true(wk_write_file(path, data.data, size, 0, nullptr));
    wk_manifest_add(&l->manifest, (wk_manifest_file){name, wk_hash_of(data.data, size), (uint32_t)size, is_script,
                                                     .path = path, .stamp = wk_file_stamp(path)});
    wk_buffer_free(&data);
    free(path);
}

static file_link open_link(void) {
    file_link l = {.folder = wk_make_scratch()};
    free(wk_write_scratch(l.folder, "own/same.wav", ""));
    char *own = wk_format("%s/own", l.folder), *cache = wk_format("%s/cache", l.folder);
    setenv("XDG_CACHE_HOME", cache, 1);
    l.search = wk_search_new(&(wk_search_folders){.game = own});
    free(own);
    free(cache);
    return l;
}

static void close_link(file_link *l) {
    wk_manifest_free(&l->manifest);
    wk_upload_free(&l->upload);
    wk_search_free(l->search);
    wk_remove_scratch(l->folder);
}

static wk_download *start_within(file_link *l, uint64_t limit, wk_error *err) {
    wk_buffer list = {};
    wk_manifest_write(&l->manifest, &list);
    wk_reader reader = wk_reader_of(list.data, list.size);
    wk_download *download = wk_download_start(&reader, l->search, limit, err);
    wk_buffer_free(&list);
    return download;
}

static wk_download *start(file_link *l) {
    l->bytes_sent = 0;
    return start_within(l, WK_DEFAULT_DOWNLOAD_LIMIT, nullptr);
}

static void pump(file_link *l, wk_download *download, int most_replies) {
    wk_buffer message = {};
    for (int i = 0; i < most_replies && !wk_download_state(download).done; i++) {
        for (; wk_download_request(download, &message); wk_buffer_truncate(&message, 0))
            assert_true(wk_upload_receive(&l->upload, message.data, message.size));
        if (wk_upload_reply(&l->upload, &l->manifest, 0, 0, &message))
            assert_true(message.size <= WK_CHUNK_MAX_REPLY &&
                        wk_download_receive(download, message.data, message.size));
        l->bytes_sent += message.size;
        wk_buffer_truncate(&message, 0);
    }
    wk_buffer_free(&message);
}

/// Runs the download to its end, applies it and frees it.
static void finish(file_link *l, wk_download *download) {
    pump(l, download, 10000);
    const wk_download_progress progress = wk_download_state(download);
    assert_true(progress.done);
    assert_int_equal(progress.received, progress.expected);
    wk_download_apply(download, l->search);
    wk_download_free(download);
}

static bool has_arrived(const file_link *l, size_t index) {
    char path[WK_ASSET_PATH_SIZE];
    wk_store store = wk_store_open();
    const wk_manifest_file *file = &l->manifest.files.items[index];
    const bool arrived = wk_search_find(l->search, file->name, path) && wk_store_matches(&store, path, &file->hash);
    wk_store_close(&store);
    return arrived;
}

TEST(only_what_is_lacking_travels_and_it_is_compressed) {
    file_link l = open_link();
    const size_t sizes[] = {0, 1, WK_CHUNK_BYTES, WK_CHUNK_BYTES + 1, LARGE, LARGE};
    const char *const names[] = {"same.wav",          "a.png",     "../../../outside.tga",
                                 "/etc/absolute.tga", "large.tga", "twin.tga"};
    for (size_t i = 0; i < WK_COUNT(sizes); i++)
        offer_file(&l, names[i], sizes[i], i < 4, false);
    finish(&l, start(&l));
    assert_in_range(l.bytes_sent, 2 * WK_CHUNK_BYTES, 4 * WK_CHUNK_BYTES);
    for (size_t i = 0; i < WK_COUNT(sizes); i++)
        assert_true(has_arrived(&l, i));
    char *folder = wk_user_path(WK_USER_CACHE, "downloads");
    wk_names stored = wk_list_folder(folder);
    assert_int_equal(stored.count, 4);
    wk_names_free(&stored);
    free(folder);
    close_link(&l);
}

TEST(a_broken_off_download_resumes_even_with_old_replies_on_the_way) {
    file_link l = open_link();
    offer_file(&l, "a.tga", LARGE, true, false);
    wk_download *first = start(&l);
    pump(&l, first, 60);
    assert_string_equal(wk_download_state(first).file, "a.tga");
    wk_download_free(first);
    wk_download *second = start(&l);
    pump(&l, second, 1);
    assert_int_equal(wk_download_state(second).received, 61 * WK_CHUNK_BYTES);
    finish(&l, second);
    assert_true(has_arrived(&l, 0));
    close_link(&l);
}

TEST(damaged_files_in_the_store_are_fetched_again) {
    file_link l = open_link();
    offer_file(&l, "a.tga", 5000, true, false);
    const wk_hash_hex hex = wk_hash_to_hex(&l.manifest.files.items[0].hash);
    for (int part = 0; part < 2; part++) {
        char *name = wk_format("cache/welkin/downloads/%s%s", hex.text, part ? ".part" : "");
        free(wk_write_scratch(l.folder, name, "damaged"));
        free(name);
    }
    finish(&l, start(&l));
    assert_true(has_arrived(&l, 0));
    close_link(&l);
}

TEST(two_clients_share_one_store) {
    file_link l = open_link();
    offer_file(&l, "a.tga", LARGE, true, false);
    wk_download *first = start(&l), *second = start(&l);
    pump(&l, first, 10);
    wk_upload firsts = l.upload;
    l.upload = (wk_upload){};
    finish(&l, second);
    wk_upload_free(&l.upload);
    l.upload = firsts;
    finish(&l, first);
    assert_true(has_arrived(&l, 0));
    close_link(&l);
}

TEST(a_file_that_changed_or_lies_about_its_hash_is_left_out) {
    file_link l = open_link();
    offer_file(&l, "changed.tga", LARGE, true, false);
    offer_file(&l, "client/lie.lua", 200, true, true);
    offer_file(&l, "good.tga", 300, true, false);
    free(wk_write_scratch(l.folder, "server/0", "secret"));
    l.manifest.files.items[1].path = l.manifest.files.items[2].path;
    l.manifest.files.items[1].stamp = l.manifest.files.items[2].stamp;
    wk_download *download = start(&l);
    pump(&l, download, 10000);
    assert_int_equal(wk_download_scripts(download).count, 0);
    finish(&l, download);
    assert_true(!has_arrived(&l, 0) && has_arrived(&l, 2));
    close_link(&l);
}

TEST(scripts_keep_their_order_and_are_not_assets) {
    file_link l = open_link();
    offer_file(&l, "shared/z.lua", 10, true, true);
    offer_file(&l, "client/a.lua", 0, true, true);
    wk_download *download = start(&l);
    pump(&l, download, 10);
    wk_script_files scripts = wk_download_scripts(download);
    assert_int_equal(scripts.count, 2);
    assert_string_equal(scripts.items[1].name, "client/a.lua");
    assert_true(wk_is_file(scripts.items[1].path));
    wk_script_files_free(&scripts);
    finish(&l, download);
    assert_false(has_arrived(&l, 0));
    close_link(&l);
}

TEST(limits_and_an_unwritable_store_end_a_download_at_once) {
    file_link l = open_link();
    offer_file(&l, "a.tga", LARGE, false, false);
    wk_error err;
    assert_null(start_within(&l, LARGE - 1, &err));
    assert_contains(err.text, "limit");
    free(wk_write_scratch(l.folder, "cache", "a file where the folder should be"));
    finish(&l, start(&l));
    assert_int_equal(l.bytes_sent, 0);
    close_link(&l);
}

TEST(an_upload_is_bounded_and_paced_and_serves_only_its_manifest) {
    file_link l = open_link();
    offer_file(&l, "a.tga", LARGE, true, false);
    const wk_chunk_request unknown = {wk_hash_of("x", 1)}, known = {l.manifest.files.items[0].hash},
                           past = {known.hash, LARGE + 1};
    assert_false(wk_upload_receive(&l.upload, &known, sizeof known - 1));
    wk_buffer reply = {};
    for (int i = 0; i < 2; i++) {
        assert_true(wk_upload_receive(&l.upload, i ? &past : &unknown, sizeof past));
        assert_true(wk_upload_reply(&l.upload, &l.manifest, 0, 0, &reply));
        assert_int_equal(reply.data[reply.size - 1], WK_CHUNK_GONE);
    }
    for (int i = 0; i <= WK_UPLOAD_MAX_WAITING; i++)
        assert_int_equal(wk_upload_receive(&l.upload, &known, sizeof known), i < WK_UPLOAD_MAX_WAITING);
    for (int64_t now = 0; now <= 2 * WK_SECOND; now += WK_SECOND / 20)
        while (wk_upload_reply(&l.upload, &l.manifest, now, 500000, &reply))
            continue;
    assert_in_range(reply.size, 1000000, 1000000 + 2 * WK_CHUNK_MAX_REPLY);
    wk_buffer_free(&reply);
    close_link(&l);
}

RUN_TESTS(cmocka_unit_test(only_what_is_lacking_travels_and_it_is_compressed),
          cmocka_unit_test(a_broken_off_download_resumes_even_with_old_replies_on_the_way),
          cmocka_unit_test(damaged_files_in_the_store_are_fetched_again), cmocka_unit_test(two_clients_share_one_store),
          cmocka_unit_test(a_file_that_changed_or_lies_about_its_hash_is_left_out),
          cmocka_unit_test(scripts_keep_their_order_and_are_not_assets),
          cmocka_unit_test(limits_and_an_unwritable_store_end_a_download_at_once),
          cmocka_unit_test(an_upload_is_bounded_and_paced_and_serves_only_its_manifest))
