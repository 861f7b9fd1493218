/// Which sounds are playing, and how loud each is in each ear. With no speakers it still keeps track of them.
#pragma once

#include "assets/search.h"
#include "platform/audio.h"

#include <welkin/entity.h>

typedef struct wk_mixer wk_mixer;

typedef struct {
    wk_vec3 origin;
    wk_vec3 right; ///< A unit vector.
    float volume;
} wk_listener;

/// Silent unless `audible`, or if there is no audio device. The device is opened for the first sound.
wk_mixer *wk_mixer_create(bool audible);
void wk_mixer_destroy(wk_mixer *mixer);
/// Stops everything. `search` may be nullptr, and must last until the next call.
void wk_mixer_set_search(wk_mixer *mixer, const wk_search *search);

/// When every voice is busy, the quietest sound gives way.
void wk_mixer_play(wk_mixer *mixer, const wk_sound *sound);
/// Starts a loop, or keeps it going until the update after next. One with the same key and file is the same loop.
void wk_mixer_loop(wk_mixer *mixer, uint32_t key, const wk_sound *sound);
void wk_mixer_update(wk_mixer *mixer, const wk_listener *listener, int64_t now);

typedef struct {
    char name[WK_ASSET_NAME_SIZE];
    bool loop;
    wk_gains gains;
} wk_heard;

/// Describes a voice, from 0 to WK_AUDIO_VOICES - 1. False if it is idle.
bool wk_mixer_voice(const wk_mixer *mixer, int index, wk_heard *heard);
/// How loud a sound is in each ear.
wk_gains wk_gains_of(const wk_listener *listener, const wk_sound *sound);
