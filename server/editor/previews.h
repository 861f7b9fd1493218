/// Stand-ins for the models that an editor cannot read.
#pragma once

#include "assets/search.h"
#include "base/files.h"

/// For each such model NAME under models/ in the mod and the stock assets, writes `into`/NAME.obj with its colours
/// and adds NAME to `written`. What does not load is skipped: it may be a script that others only require.
bool wk_write_previews(wk_search_folders folders, const char *into, wk_names *written, wk_error *err);
