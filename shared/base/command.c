#include "base/command.h"

#include "base/files.h"
#include "base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { LARGEST_SIDE = 8192 };

typedef struct {
    const char *name, *value; ///< An operand has no name.
} argument;

struct wk_arguments {
    const wk_command *command;
    const char *title;
    WK_ARRAY(argument) given;
};

/// The command's options, then those that every command takes, then nullptr.
static const wk_option *option_at(const wk_command *command, size_t index) {
    static const wk_option common[] = {{"set", "NAME=VALUE", "Change a setting"},
                                       {"help", nullptr, "Show this help"},
                                       {"version", nullptr, "Show the version"}};
    for (const wk_option *option = command->options; option && option->name; option++)
        if (index-- == 0)
            return option;
    return index < WK_COUNT(common) ? &common[index] : nullptr;
}

static const wk_option *find_option(const wk_command *command, const char *word, wk_error *err) {
    char name[64];
    wk_set_text(name, sizeof name, strcmp(word, "-h") == 0 ? "help" : word + strspn(word, "-"));
    name[strcspn(name, "=")] = '\0';
    wk_near_miss search = {.wanted = name};
    const wk_option *option;
    for (size_t i = 0; (option = option_at(command, i)); i++) {
        if (strcmp(option->name, name) == 0)
            return option;
        wk_near_miss_offer(&search, option->name);
    }
    if (search.best)
        wk_fail(err, WK_NOWHERE, "no option --%s; did you mean --%s?", name, search.best);
    else
        wk_fail(err, WK_NOWHERE, "no option --%s", name);
    return nullptr;
}

static bool parse(wk_arguments *arguments, int argc, char **argv, wk_error *err) {
    bool options_end = false;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i], *equals = strchr(word, '=');
        if (options_end || word[0] != '-' || !word[1]) {
            WK_PUSH(arguments->given, (argument){nullptr, word});
            continue;
        }
        options_end = strcmp(word, "--") == 0;
        if (options_end)
            continue;
        const wk_option *option = find_option(arguments->command, word, err);
        if (!option)
            return false;
        if (!option->value && equals)
            return wk_fail(err, WK_NOWHERE, "--%s takes no value", option->name);
        if (option->value && !equals && ++i == argc)
            return wk_fail(err, WK_NOWHERE, "--%s needs %s", option->name, option->value);
        WK_PUSH(arguments->given, (argument){option->name, equals ? equals + 1 : option->value ? argv[i] : ""});
    }
    return true;
}

static bool count_operands(const wk_arguments *arguments, wk_error *err) {
    const wk_command *command = arguments->command;
    if (command->min_operands > 0 && !wk_operand(arguments, command->min_operands - 1))
        return wk_fail(err, WK_NOWHERE, "%s needs %s", arguments->title, command->usage);
    const char *extra = wk_operand(arguments, command->max_operands);
    return !extra || wk_fail(err, WK_NOWHERE, "unexpected argument \"%s\"", extra);
}

static int print_help(const wk_arguments *arguments) {
    const wk_command *command = arguments->command;
    const char *usage = command->usage ? command->usage : "";
    printf("Usage: %s %s%s[OPTION]...\n%s\n\n", arguments->title, usage, usage[0] ? " " : "", command->help);
    const wk_option *option;
    for (size_t i = 0; (option = option_at(command, i)); i++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", option->name, option->value ? option->value : "");
        printf("  %-28s %s\n", form, option->help);
    }
    return WK_EXIT_OK;
}

static bool load_config(const wk_arguments *arguments, wk_settings *settings, wk_error *err) {
    const char *named = wk_option_value(arguments, "config");
    if (named || !arguments->command->user_config)
        return !named || wk_settings_load(settings, named, err);
    char *path = wk_user_path(WK_USER_CONFIG, arguments->command->user_config);
    const bool ok = !wk_file_stamp(path) || wk_settings_load(settings, path, err);
    free(path);
    return ok;
}

static int run(wk_arguments *arguments, wk_settings *settings, int argc, char **argv) {
    wk_error err;
    if (!parse(arguments, argc, argv, &err))
        return wk_usage_error(arguments, &err);
    if (wk_option_value(arguments, "help"))
        return print_help(arguments);
    if (wk_option_value(arguments, "version"))
        return puts("Welkin " WK_VERSION) < 0;
    if (!count_operands(arguments, &err))
        return wk_usage_error(arguments, &err);
    if (!load_config(arguments, settings, &err))
        return wk_exit_failure(&err);
    const char *assignment;
    for (int i = 0; (assignment = wk_option_nth(arguments, "set", i)); i++)
        if (!wk_settings_assign(settings, assignment, &err))
            return wk_usage_error(arguments, &err);
    return arguments->command->run(arguments, settings);
}

// Otherwise the next file opened takes a closed stream's place, and the console would read the game's socket.
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY);
}

int wk_command_main(const wk_command *command, const char *title, int argc, char **argv) {
    fill_closed_streams();
    setvbuf(stdout, nullptr, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // A write past a size limit then fails as on a full disk.
    wk_arguments arguments = {command, title};
    wk_settings *settings = wk_settings_create();
    int status = run(&arguments, settings, argc, argv);
    if (status == WK_EXIT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        wk_log(WK_ERROR, "cannot write to standard output");
        status = WK_EXIT_FAILURE;
    }
    wk_settings_destroy(settings);
    WK_RELEASE(arguments.given);
    return status;
}

const char *wk_option_nth(const wk_arguments *arguments, const char *name, int index) {
    WK_EACH (given, arguments->given)
        if ((name && given->name ? strcmp(given->name, name) == 0 : name == given->name) && index-- == 0)
            return given->value;
    return nullptr;
}

const char *wk_operand(const wk_arguments *arguments, int index) {
    return wk_option_nth(arguments, nullptr, index);
}

const char *wk_option_value(const wk_arguments *arguments, const char *name) {
    const char *last = nullptr;
    for (int i = 0; wk_option_nth(arguments, name, i); i++)
        last = wk_option_nth(arguments, name, i);
    return last;
}

bool wk_option_integer(const wk_arguments *arguments, const char *name, int min, int max, int *value, wk_error *err) {
    const char *text = wk_option_value(arguments, name);
    int64_t number = *value;
    if (text && (!wk_parse_integer(text, &number) || number < min || number > max))
        return wk_fail(err, WK_NOWHERE, "--%s: expected a whole number from %d to %d, got \"%s\"", name, min, max,
                       text);
    *value = (int)number;
    return true;
}

bool wk_option_number(const wk_arguments *arguments, const char *name, double min, double max, double *value,
                      wk_error *err) {
    const char *text = wk_option_value(arguments, name);
    double number = *value;
    if (text && (!wk_parse_numbers(text, &number, 1) || number < min || number > max))
        return wk_fail(err, WK_NOWHERE, "--%s: expected a number from %g to %g, got \"%s\"", name, min, max, text);
    *value = number;
    return true;
}

bool wk_option_size(const wk_arguments *arguments, int *width, int *height, wk_error *err) {
    const char *text = wk_option_value(arguments, "size");
    if (!text)
        return true;
    char *cross;
    const long across = strtol(text, &cross, 10);
    int64_t down;
    if (wk_lower(*cross) != 'x' || !wk_parse_integer(cross + 1, &down) || across < 1 || down < 1 ||
        across > LARGEST_SIDE || down > LARGEST_SIDE)
        return wk_fail(err, WK_NOWHERE, "--size: expected WxH, each from 1 to %d, got \"%s\"", LARGEST_SIDE, text);
    *width = (int)across;
    *height = (int)down;
    return true;
}

int wk_usage_error(const wk_arguments *arguments, const wk_error *err) {
    wk_note_error(nullptr, WK_ERROR, err);
    wk_log(WK_INFO, "Try `%s --help`.", arguments->title);
    return WK_EXIT_USAGE;
}

int wk_exit_failure(const wk_error *err) {
    wk_note_error(nullptr, WK_ERROR, err);
    return WK_EXIT_FAILURE;
}

// A blocked signal stays pending, which needs no handler and no global flag.
void wk_catch_stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) // As it is under nohup.
        sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool wk_stop_requested(void) {
    sigset_t pending;
    return sigpending(&pending) == 0 &&
           (sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) || sigismember(&pending, SIGHUP));
}
