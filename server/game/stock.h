/// The stock game. It is a mod like any other, but linked in.
#pragma once

#include <welkin/class.h>

extern const wk_mod wk_stock_game;
