/// A progress bar on standard error, for commands that wait for files to convert.
#pragma once

/// Draws the bar, and leaves the cursor at its start. `share` is negative when it is not known. Returns false, having
/// drawn nothing, unless standard error is a terminal.
bool wk_progress_draw(const char *label, float share);
/// Removes the bar, if one is showing.
void wk_progress_erase(void);
