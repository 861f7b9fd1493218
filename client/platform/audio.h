/// The speakers. A process opens them at most once at a time.
#pragma once

#include "base/error.h"

enum { WK_AUDIO_VOICES = 48 };

typedef struct wk_audio wk_audio;
typedef struct wk_sample wk_sample;

/// nullptr if there is no audio device.
wk_audio *wk_audio_open(void);
/// Free the samples first.
void wk_audio_close(wk_audio *audio);

/// Decodes a whole WAV or Ogg Vorbis file. `name` is for the error.
wk_sample *wk_sample_decode(wk_audio *audio, const char *name, const void *bytes, size_t size, wk_error *err);
/// A copy that plays `pitch` times as fast. nullptr if it would be too large.
wk_sample *wk_sample_repitch(const wk_sample *sample, float pitch);
size_t wk_sample_bytes(const wk_sample *sample);
/// Stops the voices that play it.
void wk_sample_free(wk_sample *sample);

/// Gains are from 0 to 1.
typedef struct {
    float left, right;
} wk_gains;

/// Replaces whatever the voice, from 0 to WK_AUDIO_VOICES - 1, was playing.
void wk_voice_play(wk_audio *audio, int voice, wk_sample *sample, bool loop, wk_gains gains);
void wk_voice_set_gains(wk_audio *audio, int voice, wk_gains gains);
void wk_voice_stop(wk_audio *audio, int voice);
bool wk_voice_playing(const wk_audio *audio, int voice);
