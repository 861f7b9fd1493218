/// `welkin`: finds the subcommand and runs it.
#include "base/text.h"
#include "tools/commands.h"

#include <stdio.h>

static int print_help(void) {
    puts("Usage: welkin [COMMAND] [OPTION]...\n\nWith no command, opens the menu. Commands:");
    for (size_t i = 0; wk_command_at(i); i++)
        printf("  %-9s %s\n", wk_command_at(i)->name, wk_command_at(i)->help);
    puts("\n`welkin COMMAND --help` lists a command's options.");
    return WK_EXIT_OK;
}

int main(int argc, char **argv) {
    if (argc > 1 && (wk_same(argv[1], "--help") || wk_same(argv[1], "-h") || wk_same(argv[1], "help")))
        return print_help();

    const int named = argc > 1 && argv[1][0] != '-';
    wk_near_miss search = {.wanted = named ? argv[1] : "menu"};
    for (size_t i = 0; wk_command_at(i); i++) {
        const wk_command *command = wk_command_at(i);
        if (wk_same(command->name, search.wanted)) {
            char title[64];
            snprintf(title, sizeof title, "welkin %s", command->name);
            return wk_command_main(command, title, argc - named, argv + named);
        }
        wk_near_miss_offer(&search, command->name);
    }
    wk_log(WK_ERROR, "no command \"%s\"; try `welkin %s`", search.wanted, search.best ? search.best : "--help");
    return WK_EXIT_USAGE;
}
