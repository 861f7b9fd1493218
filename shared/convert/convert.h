// Every reader behind one call. Only welkin-convert, tests and fuzzers link this.
#pragma once

#include "assets/converter.h"

/// Chooses a reader by the file's first bytes or else its extension, and fills the empty buffer with the packed asset.
bool wk_convert(const wk_conversion *job, wk_buffer *packed, wk_error *err);
