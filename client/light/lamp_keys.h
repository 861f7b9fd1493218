/// Reading lamps from keys, in Quake's and Half-Life's spellings.
#pragma once

#include "light/lamps.h"

/// Appends the lamps of worldspawn and of every light entity, without their range, samples or hash.
void wk_add_map_lamps(wk_lamps *lamps, const wk_level *level);
