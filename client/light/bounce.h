/// One bounce of light: each lamp lights a few spots around it, and those become faint lamps in turn.
#pragma once

#include "light/lamps.h"

/// Appends the lamps that a point lamp gives rise to, without their range, samples or hash.
void wk_add_bounce_lamps(wk_lamps *lamps, const wk_level *level, wk_lamp source);
