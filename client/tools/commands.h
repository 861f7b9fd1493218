/// The subcommands of `welkin`.
#pragma once

#include "base/command.h"

/// In alphabetical order, then nullptr.
const wk_command *wk_command_at(size_t index);
