#include "base/files.h"

#include "base/text.h"

#include <pwd.h>
#include <unistd.h>

const char *wk_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

const char *wk_path_extension(const char *path) {
    const char *name = wk_path_name(path), *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

char *wk_path_stem(const char *path) {
    const char *name = wk_path_name(path);
    return wk_copy(name, (size_t)(wk_path_extension(name) - name));
}

char *wk_path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return !slash ? wk_copy_text(".") : wk_copy(path, slash == path ? 1 : (size_t)(slash - path));
}

char *wk_user_path(wk_user_folder folder, const char *name) {
    static const struct {
        const char *variable, *in_home;
    } folders[] = {[WK_USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
                   [WK_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
                   [WK_USER_CACHE] = {"XDG_CACHE_HOME", ".cache"}};
    const char *chosen = getenv(folders[folder].variable), *home = getenv("HOME");
    if (chosen && chosen[0] == '/') // The XDG specification has relative paths ignored.
        return wk_format("%s/welkin/%s", chosen, name);
    if (!home || !home[0]) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : ".";
    }
    return wk_format("%s/%s/welkin/%s", home, folders[folder].in_home, name);
}

/// `levels` folders above the running program's file.
static char *above_program(int levels, const char *between, const char *name) {
    char path[4096] = ".";
    if (readlink("/proc/self/exe", path, sizeof path - 1) > 0)
        for (char *slash; levels > 0 && (slash = strrchr(path, '/')); levels--)
            *slash = '\0';
    return wk_format("%s/%s%s", path, between, name);
}

char *wk_program_path(const char *name) {
    return above_program(1, "", name);
}

char *wk_stock_path(const char *name) {
    return above_program(2, "share/welkin/", name);
}
