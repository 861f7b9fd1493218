/// Command lines: options, help and exit codes, the same for every program and subcommand.
#pragma once

#include "base/error.h"
#include "base/settings.h"

enum { WK_EXIT_OK, WK_EXIT_FAILURE, WK_EXIT_USAGE };

typedef struct {
    const char *name;  ///< Without the dashes.
    const char *value; ///< What the help calls its value ("WxH"); nullptr if it takes none.
    const char *help;
} wk_option;

/// A list of options for wk_command.
#define WK_OPTIONS(...) ((const wk_option[]){__VA_ARGS__, {}})
// Options that several commands take. Every command takes --set, --help and --version.
#define WK_OPTION_MOD {"mod", "DIR", "Load the mod in this folder"}
#define WK_OPTION_GAME {"game", "DIR", "Look for assets in this folder too"}
#define WK_OPTION_SIZE {"size", "WxH", "Size of the picture in pixels"}
#define WK_OPTION_CONFIG {"config", "INI", "Read settings from this file"}

typedef struct wk_arguments wk_arguments;

typedef struct {
    const char *name;
    const char *usage; ///< The operands: "MAP".
    const char *help;  ///< One line.
    int min_operands, max_operands;
    const wk_option *options;
    /// An INI file in the user's configuration folder, read if it exists and there is no --config.
    const char *user_config;
    /// Returns the exit code. `settings` already holds the INI file's values and, over them, those of --set.
    int (*run)(const wk_arguments *arguments, wk_settings *settings);
} wk_command;

/// Parses `argv[1...]`, runs the command and returns its exit code. `title` is how the help names it.
/// Also makes standard output line-buffered and ignores SIGPIPE.
int wk_command_main(const wk_command *command, const char *title, int argc, char **argv);

/// nullptr past the last.
const char *wk_operand(const wk_arguments *arguments, int index);
/// The option's last value, "" if it takes none, or nullptr if it was not given.
const char *wk_option_value(const wk_arguments *arguments, const char *name);
/// Each value of a repeated option in turn, then nullptr.
const char *wk_option_nth(const wk_arguments *arguments, const char *name, int index);
// These leave their results alone if the option is absent. On a bad value, return wk_usage_error().
bool wk_option_integer(const wk_arguments *arguments, const char *name, int min, int max, int *value, wk_error *err);
bool wk_option_number(const wk_arguments *arguments, const char *name, double min, double max, double *value,
                      wk_error *err);
bool wk_option_size(const wk_arguments *arguments, int *width, int *height, wk_error *err);

/// Logs the error and points to --help. Returns WK_EXIT_USAGE.
int wk_usage_error(const wk_arguments *arguments, const wk_error *err);
/// Logs the error. Returns WK_EXIT_FAILURE.
int wk_exit_failure(const wk_error *err);

/// Holds back SIGINT, SIGTERM and SIGHUP for wk_stop_requested. Call before starting any thread.
void wk_catch_stop_signals(void);
bool wk_stop_requested(void);
