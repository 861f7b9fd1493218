#include "platform/audio.h"

#include "base/memory.h"

#include <SDL_mixer.h>
#include <welkin/math.h>

enum { RATE = 44100, BUFFER_FRAMES = 1024, FRAME_BYTES = 4, LARGEST_COPY = 128 << 20 };

struct wk_audio {
    wk_gains gains[WK_AUDIO_VOICES];
};

struct wk_sample {
    Mix_Chunk *chunk;
    void *frames; // When the chunk does not own them.
};

wk_audio *wk_audio_open(void) {
    if (Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, nullptr, 0) != 0)
        return nullptr;
    Mix_AllocateChannels(WK_AUDIO_VOICES);
    return WK_NEW(wk_audio, 1);
}

void wk_audio_close(wk_audio *audio) {
    if (!audio)
        return;
    Mix_CloseAudio();
    Mix_Quit();
    free(audio);
}

wk_sample *wk_sample_decode(wk_audio *, const char *name, const void *bytes, size_t size, wk_error *err) {
    Mix_Chunk *chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
    if (!chunk) {
        wk_fail(err, WK_IN_FILE(name), "%s", Mix_GetError());
        return nullptr;
    }
    return wk_copy(&(wk_sample){chunk}, sizeof(wk_sample));
}

wk_sample *wk_sample_repitch(const wk_sample *sample, float pitch) {
    const size_t source_count = sample->chunk->alen / FRAME_BYTES, count = (size_t)((double)source_count / pitch);
    if (!count || count > LARGEST_COPY / FRAME_BYTES)
        return nullptr;
    const int16_t *source = (const void *)sample->chunk->abuf;
    int16_t *frames = wk_alloc(count, FRAME_BYTES);
    for (size_t i = 0; i < count * 2; i++) {
        const double place = (double)(i >> 1) * pitch;
        const size_t before = WK_MIN((size_t)place, source_count - 1), after = WK_MIN(before + 1, source_count - 1);
        frames[i] = (int16_t)wk_lerp(source[before * 2 + i % 2], source[after * 2 + i % 2], (float)fmod(place, 1));
    }
    return wk_copy(&(wk_sample){Mix_QuickLoad_RAW((Uint8 *)frames, count * FRAME_BYTES), frames}, sizeof(wk_sample));
}

size_t wk_sample_bytes(const wk_sample *sample) {
    return sample->chunk->alen;
}

void wk_sample_free(wk_sample *sample) {
    if (!sample)
        return;
    Mix_FreeChunk(sample->chunk);
    free(sample->frames);
    free(sample);
}

static void apply_gains(wk_audio *audio, int voice, wk_gains gains) {
    audio->gains[voice] = gains;
    Mix_SetPanning(voice, (Uint8)(gains.left * 255), (Uint8)(gains.right * 255));
}

void wk_voice_play(wk_audio *audio, int voice, wk_sample *sample, bool loop, wk_gains gains) {
    Mix_HaltChannel(voice); // A voice that stops forgets its panning, so this comes first.
    apply_gains(audio, voice, gains);
    Mix_PlayChannel(voice, sample->chunk, loop ? -1 : 0);
}

void wk_voice_set_gains(wk_audio *audio, int voice, wk_gains gains) {
    if (gains.left != audio->gains[voice].left || gains.right != audio->gains[voice].right)
        apply_gains(audio, voice, gains);
}

void wk_voice_stop(wk_audio *, int voice) {
    Mix_HaltChannel(voice);
}

bool wk_voice_playing(const wk_audio *, int voice) {
    return Mix_Playing(voice);
}
