/// Inside a class table, for the files that fill one.
#pragma once

#include "base/memory.h"
#include "entity/classes.h"

struct wk_classes {
    WK_ARRAY(wk_class_info *) classes;
    WK_ARRAY(wk_message_info *) messages;
    wk_table classes_by_name, messages_by_name;
    wk_strings strings; ///< Of defaults
    wk_arena memory;
};

wk_classes *wk_classes_new(void);
/// Checks a declaration, which must outlive the table, and adds it without its messages. `base` may be nullptr.
wk_class_info *wk_classes_add(wk_classes *classes, const wk_class *declaration, const wk_class_info *base,
                              wk_error *err);
bool wk_classes_add_message(wk_classes *classes, const wk_message *message, const wk_class_info *owner, wk_error *err);
