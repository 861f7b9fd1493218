// Tables of figures that modders edit, for the server's code.
#pragma once

#include <welkin/server.h>

/// Spawns an entity of the class for each section of an INI file among the assets, with the section's name as its
/// targetname and the section's lines as its keys. Faults are logged with their lines; a bad line leaves the default.
WK_API wk_entities wk_spawn_from_ini(wk_world *world, const char *file, const char *classname);
