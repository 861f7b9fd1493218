/// Outpost's classes, in the order of the FGD.
#pragma once

// clang-format off
#define WK_OUTPOST_CLASSES(X) \
    X(outpost_game) X(outpost_team) X(outpost_type) X(outpost_minerals) X(outpost_rifle) \
    X(outpost_unit) X(outpost_worker) X(outpost_trooper) X(outpost_walker) X(outpost_tank) \
    X(outpost_building) X(outpost_hq) X(outpost_barracks) X(outpost_factory) X(outpost_turret)
// clang-format on
