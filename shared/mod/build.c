#include "mod/build.h"

#include "base/text.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static bool run_cmake(const char *const *arguments, const wk_mod_folder *folder, wk_error *err) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    const int refusal = posix_spawnp(&child, arguments[0], &actions, nullptr, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (refusal)
        return wk_fail(err, WK_IN_FILE(folder->path), "a C mod needs cmake and a C compiler: %s", strerror(refusal));
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0 || wk_fail(err, WK_IN_FILE(folder->path), "the build failed");
}

static bool needs_building(const wk_mod_folder *folder) {
    char *script = wk_format("%s/CMakeLists.txt", folder->path), *library = wk_mod_library_path(folder);
    const bool needed =
        *folder->library && wk_is_file(script) && (access(folder->path, W_OK) == 0 || !wk_is_file(library));
    free(script);
    free(library);
    return needed;
}

bool wk_mod_build(const wk_mod_folder *folder, wk_error *err) {
    if (!needs_building(folder))
        return true;
    char *source = realpath(folder->path, nullptr), *package = wk_sdk_package_path();
    char *build = wk_format("%s/build", source ? source : folder->path), *find = wk_format("-DWelkin_DIR=%s", package);
    const char *const configure[] = {
        "cmake", "--log-level=NOTICE", "-S", source ? source : folder->path, "-B", build, find, nullptr};
    const bool ok = run_cmake(configure, folder, err) &&
                    run_cmake((const char *const[]){"cmake", "--build", build, nullptr}, folder, err);
    free(source);
    free(package);
    free(build);
    free(find);
    return ok;
}
