// Every reader behind one call. Only welkin-convert, tests and fuzzers link this.
#pragma once

#include "assets/converter.h"

#include <welkin/interpreter.h>

/// Chooses a reader by the file's first bytes or else its extension, and fills the empty buffer with the packed asset.
/// `interpreters` are a mod's, or nullptr.
bool wk_convert(const wk_conversion *job, const wk_interpreter *interpreters, wk_buffer *packed, wk_error *err);
