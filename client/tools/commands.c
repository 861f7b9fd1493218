#include "tools/commands.h"

#include "command_list.h"

#define DECLARE(name) extern const wk_command wk_##name##_command;
#define LIST(name) &wk_##name##_command,

WK_EACH_COMMAND(DECLARE)

const wk_command *wk_command_at(size_t index) {
    static const wk_command *const commands[] = {WK_EACH_COMMAND(LIST) nullptr};
    return index < WK_COUNT(commands) ? commands[index] : nullptr;
}
