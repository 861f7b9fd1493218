/// A look at a sound file before it is decoded, since a stranger's server may have sent it.
#pragma once

#include "base/error.h"

#define WK_MAX_SOUND_BYTES (64u << 20)
#define WK_MAX_SOUND_SECONDS 600

/// Passes WAV and Ogg Vorbis files that say they are within the limits, and so keeps all else from the decoders.
bool wk_sound_file_check(const char *name, const void *bytes, size_t size, wk_error *err);
