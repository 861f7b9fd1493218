/// Parsing one FGD file into a wk_fgd.
#pragma once

#include "fgd/fgd.h"

/// Called for each `@include`. Returning false, with `err` filled, stops the parsing.
typedef bool wk_fgd_includer(void *context, const char *name, wk_where where, wk_error *err);

/// `name` must last as long as `fgd`.
bool wk_fgd_add_text(wk_fgd *fgd, const char *name, const char *text, wk_fgd_includer *include, void *context,
                     wk_error *err);
