#include "base/bytes.h"
#include "base/clock.h"
#include "sound/format.h"
#include "sound/mixer.h"
#include "support/test.h"

static const wk_listener facing_east = {.right = {0, -1, 0}, .volume = 1};

TEST(a_sound_is_louder_when_near_and_in_the_nearer_ear) {
    const wk_gains north = wk_gains_of(&facing_east, &(wk_sound){.origin = {0, 200, 0}, .radius = 1000});
    const wk_gains ahead = wk_gains_of(&facing_east, &(wk_sound){.origin = {600, 0, 0}, .radius = 1000});
    assert_true(north.left > 3 * north.right && north.right > 0);
    assert_true(ahead.left == ahead.right && ahead.left < north.left && ahead.left > 0);
    assert_true(wk_gains_of(&facing_east, &(wk_sound){.origin = {1000, 0, 0}, .radius = 1000}).left == 0);
    assert_true(wk_gains_of(&facing_east, &(wk_sound){.origin = {1e6f, 0, 0}, .volume = 0.5f}).right == 0.5f);
    assert_true(wk_gains_of(&facing_east, &(wk_sound){.origin = {NAN, 0, 0}, .radius = 10}).left == 0);
}

static int playing(const wk_mixer *mixer, const char *name) {
    int count = 0;
    wk_heard heard;
    for (int i = 0; i < WK_AUDIO_VOICES; i++)
        count += wk_mixer_voice(mixer, i, &heard) && strcmp(heard.name, name) == 0;
    return count;
}

TEST(a_loop_lasts_while_it_is_renewed_and_outlives_a_flood) {
    wk_search *search = wk_search_new(&(wk_search_folders){});
    wk_mixer *mixer = wk_mixer_create(false);
    wk_mixer_set_search(mixer, search);
    for (int step = 0; step < 200; step++) {
        wk_mixer_update(mixer, &facing_east, step * WK_MILLISECOND);
        wk_mixer_loop(mixer, 7, &(wk_sound){"hum", .volume = 0.5f});
        wk_mixer_play(mixer, &(wk_sound){"shot"});
    }
    assert_int_equal(playing(mixer, "hum"), 1);
    assert_int_equal(playing(mixer, "shot"), WK_AUDIO_VOICES - 1);
    wk_mixer_update(mixer, &facing_east, 9 * WK_SECOND);
    wk_mixer_update(mixer, &facing_east, 10 * WK_SECOND);
    assert_int_equal(playing(mixer, "hum") + playing(mixer, "shot"), 0);
    wk_mixer_destroy(mixer);
    wk_search_free(search);
}

static bool check_wav(uint32_t rate, size_t frames, wk_error *err) {
    wk_buffer file = {};
    wk_put(&file, "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0", 24);
    wk_put_u32(&file, rate);
    wk_put_u32(&file, rate);
    wk_put(&file, "\1\0\x08\0data", 8);
    wk_put_u32(&file, (uint32_t)frames);
    memset(wk_buffer_extend(&file, frames), 128, frames);
    const bool ok = wk_sound_file_check("a.wav", file.data, file.size, err);
    wk_buffer_free(&file);
    return ok;
}

static bool check_ogg(const char *codec, uint64_t frames, wk_error *err) {
    wk_buffer file = {};
    wk_put(&file, "OggS\0\2", 6);
    wk_put_u64(&file, frames);
    memset(wk_buffer_extend(&file, 12), 0, 12);
    wk_put(&file, "\1\x10", 2);
    wk_put(&file, codec, 7);
    wk_put(&file, "\0\0\0\0\2", 5);
    wk_put_u32(&file, 44100);
    const bool ok = wk_sound_file_check("a.ogg", file.data, file.size, err);
    wk_buffer_free(&file);
    return ok;
}

TEST(only_sounds_within_the_limits_reach_the_decoder) {
    wk_error err;
    assert_ok(check_wav(8000, 8000, &err) && check_ogg("\1vorbis", 44100, &err), &err);
    assert_false(check_wav(1, 100, &err));
    assert_contains(err.text, "a.wav: the sample rate is 1");
    assert_false(check_wav(4000, (size_t)4000 * (WK_MAX_SOUND_SECONDS + 1), &err));
    assert_contains(err.text, "at most 600 seconds");
    assert_false(check_ogg("\1vorbis", UINT64_C(1) << 40, &err));
    assert_false(check_ogg("OpusHea", 1, &err));
    assert_false(wk_sound_file_check("a.mod", "Extended Module: ", 17, &err));
    assert_contains(err.text, "not a WAV or Ogg Vorbis file");
}

RUN_TESTS(cmocka_unit_test(a_sound_is_louder_when_near_and_in_the_nearer_ear),
          cmocka_unit_test(a_loop_lasts_while_it_is_renewed_and_outlives_a_flood),
          cmocka_unit_test(only_sounds_within_the_limits_reach_the_decoder))
