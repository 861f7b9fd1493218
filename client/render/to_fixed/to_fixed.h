/// The `fixed` back end as the renderer sees it. Everything that needs a float is on this side.
#pragma once

#include "render/backend.h"

extern const wk_backend wk_fixed_backend;
