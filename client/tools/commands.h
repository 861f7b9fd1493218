/// The subcommands of `welkin`.
#pragma once

#include "base/command.h"

/// In alphabetical order, then NULL.
const wk_command *wk_command_at(size_t index);
