/// Small levels for tests, written as .map text.
#pragma once

#include "base/bytes.h"
#include "world/level.h"

#include "support/test.h"

#define WORLDSPAWN "{\n\"classname\" \"worldspawn\"\n"

void wk_write_box(wk_buffer *text, wk_vec3 low, wk_vec3 high, const char *texture);
/// The box less what is above the plane from its low west edge to its high east edge.
void wk_write_ramp(wk_buffer *text, wk_vec3 low, wk_vec3 high);
/// Ends the entity before and starts another; `keys` are whole lines.
void wk_write_entity(wk_buffer *text, const char *classname, const char *keys);
/// A worldspawn, still open, with a wide floor whose top is at 0.
wk_buffer wk_write_floor(void);
/// Ends the last entity, frees the text and loads it. The test fails on an error.
wk_level *wk_finish_level(wk_buffer *text);
/// Gives each env_terrain the same seeded hills of 65 by 65 vertices, with a few cliffs.
void wk_add_hills(wk_level *level);
/// A report that appends each line to the buffer.
wk_report wk_report_into(wk_buffer *lines);
