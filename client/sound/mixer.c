#include "sound/mixer.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "sound/samples.h"

static constexpr float INAUDIBLE = 0.004f;
// Sounds closer than this lose their direction, so that they do not jump from ear to ear as the player passes.
static constexpr float HEAD_RADIUS = 48.0f;
static constexpr float WIDEST_PAN = 0.8f;
// How long a voice stays busy when there are no speakers to say.
#define SILENT_LENGTH WK_SECOND

typedef struct {
    bool busy, renewed;
    wk_heard heard;
    wk_sound sound; // Less its name.
    uint32_t key;
    int64_t started;
} voice;

struct wk_mixer {
    bool may_open;
    wk_samples samples;
    wk_listener listener;
    int64_t now;
    voice voices[WK_AUDIO_VOICES];
};

wk_mixer *wk_mixer_create(bool audible) {
    wk_mixer *mixer = WK_NEW(wk_mixer, 1);
    mixer->may_open = audible;
    return mixer;
}

void wk_mixer_destroy(wk_mixer *mixer) {
    wk_samples_clear(&mixer->samples);
    wk_audio_close(mixer->samples.audio);
    free(mixer);
}

void wk_mixer_set_search(wk_mixer *mixer, const wk_search *search) {
    wk_samples_clear(&mixer->samples);
    mixer->samples.search = search;
    memset(mixer->voices, 0, sizeof mixer->voices);
}

wk_gains wk_gains_of(const wk_listener *listener, const wk_sound *sound) {
    float gain = listener->volume * (sound->volume > 0 ? fminf(sound->volume, 1) : 1), pan = 0;
    if (sound->radius > 0) {
        const wk_vec3 offset = wk_sub(sound->origin, listener->origin);
        const float distance = wk_length(offset), nearness = 1 - distance / sound->radius;
        if (!(nearness > 0))
            return (wk_gains){};
        gain *= nearness * nearness;
        pan = WIDEST_PAN * wk_dot(offset, listener->right) / fmaxf(distance, HEAD_RADIUS);
    }
    return (wk_gains){gain * fminf(1, 1 - pan), gain * fminf(1, 1 + pan)};
}

static float loudness(wk_gains gains) {
    return fmaxf(gains.left, gains.right);
}

static int index_of(const wk_mixer *mixer, const voice *one) {
    return (int)(one - mixer->voices);
}

// What has played for a while is mostly over, and a loop that stops is missed more than a shot.
static float worth(const wk_mixer *mixer, const voice *one) {
    if (!one->busy)
        return 0;
    const float age = (float)wk_seconds(mixer->now - one->started);
    return loudness(one->heard.gains) * (one->heard.loop ? 4 : 1 / (1 + 4 * age));
}

static bool sound_out(wk_mixer *mixer, int index, const voice *one) {
    if (mixer->may_open && !(mixer->samples.audio = wk_audio_open()))
        wk_log(WK_INFO, "there is no audio device, so there will be no sound");
    mixer->may_open = false;
    if (!mixer->samples.audio)
        return true;
    const float pitch = one->sound.pitch > 0 ? WK_CLAMP(one->sound.pitch, 0.25f, 4) : 1;
    wk_sample *sample = wk_samples_get(&mixer->samples, one->heard.name, 2 * (int)roundf(pitch * 50));
    if (sample)
        wk_voice_play(mixer->samples.audio, index, sample, one->heard.loop, one->heard.gains);
    return sample;
}

static void start(wk_mixer *mixer, const wk_sound *sound, bool loop, uint32_t key) {
    const wk_gains gains = wk_gains_of(&mixer->listener, sound);
    if (loudness(gains) < INAUDIBLE || !mixer->samples.search || !sound->sound || !sound->sound[0])
        return;
    voice wanted = {true, true, {.loop = loop, .gains = gains}, *sound, key, mixer->now};
    wanted.sound.sound = nullptr;
    wk_set_text(wanted.heard.name, sizeof wanted.heard.name, sound->sound);
    voice *least = mixer->voices;
    for (voice *one = mixer->voices; one < mixer->voices + WK_AUDIO_VOICES; one++)
        if (worth(mixer, one) < worth(mixer, least))
            least = one;
    if (worth(mixer, least) < worth(mixer, &wanted) && sound_out(mixer, index_of(mixer, least), &wanted))
        *least = wanted;
}

void wk_mixer_play(wk_mixer *mixer, const wk_sound *sound) {
    start(mixer, sound, false, 0);
}

void wk_mixer_loop(wk_mixer *mixer, uint32_t key, const wk_sound *sound) {
    for (voice *one = mixer->voices; one < mixer->voices + WK_AUDIO_VOICES && sound->sound; one++)
        if (one->busy && one->heard.loop && one->key == key && one->sound.pitch == sound->pitch &&
            strcmp(one->heard.name, sound->sound) == 0) {
            one->renewed = true;
            one->sound = *sound;
            one->sound.sound = nullptr;
            return;
        }
    start(mixer, sound, true, key);
}

static bool goes_on(const wk_mixer *mixer, const voice *one) {
    if (one->heard.loop && (!one->renewed || loudness(one->heard.gains) < INAUDIBLE))
        return false;
    if (mixer->samples.audio)
        return wk_voice_playing(mixer->samples.audio, index_of(mixer, one));
    return one->heard.loop || mixer->now - one->started < SILENT_LENGTH;
}

void wk_mixer_update(wk_mixer *mixer, const wk_listener *listener, int64_t now) {
    mixer->listener = *listener;
    mixer->now = now;
    for (voice *one = mixer->voices; one < mixer->voices + WK_AUDIO_VOICES; one++) {
        if (!one->busy)
            continue;
        one->heard.gains = wk_gains_of(listener, &one->sound);
        one->busy = goes_on(mixer, one);
        one->renewed = false;
        if (mixer->samples.audio && one->busy)
            wk_voice_set_gains(mixer->samples.audio, index_of(mixer, one), one->heard.gains);
        else if (mixer->samples.audio)
            wk_voice_stop(mixer->samples.audio, index_of(mixer, one));
    }
}

bool wk_mixer_voice(const wk_mixer *mixer, int index, wk_heard *heard) {
    *heard = mixer->voices[index].heard;
    return mixer->voices[index].busy;
}
