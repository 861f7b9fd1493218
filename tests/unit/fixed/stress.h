/// Seeded scenes made of integers alone, so that every compiler draws the same ones.
#pragma once

#include "fixed/frame.h"

/// Draws one and returns a hash of its colour, depth and ids. A `wild` scene has numbers up to the stated limits.
uint64_t draw_seeded_scene(uint64_t seed, int wild);
