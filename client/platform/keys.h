/// Names for SDL's keys and buttons. Private to this folder.
#pragma once

#include "platform/event.h"

/// Leaves the name empty for a key that has none.
void wk_name_scancode(int scancode, char name[WK_KEY_NAME_SIZE]);
void wk_name_button(int button, char name[WK_KEY_NAME_SIZE]);
