/// What a stage knows of the ways through its level. It is worked out when a mod first asks.
#pragma once

struct wk_paths;

void wk_paths_free(struct wk_paths *paths);
