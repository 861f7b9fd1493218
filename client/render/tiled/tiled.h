/// The fast back end. docs/rendering.md explains how it draws.
#pragma once

#include "render/backend.h"

extern const wk_backend wk_tiled_backend;
