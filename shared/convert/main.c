// welkin-convert: turns the files that its parent sends into packed assets, until the parent hangs up.
// Its one argument, if it has one, is the folder of the mod that the user named.
#include "assets/channel.h"
#include "convert/convert.h"
#include "mod/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static void set_limit(int resource, rlim_t limit) {
    setrlimit(resource, &(struct rlimit){limit, limit});
}

/// A mod that does not load has no interpreters. The parent, which loads it too, says why.
static const wk_interpreter *load_interpreters(const char *mod, wk_library *library) {
    wk_mod_folder folder;
    if (!wk_mod_folder_read(&folder, mod, nullptr))
        return nullptr;
    const bool opened = wk_library_open(library, &folder, nullptr) && library->handle;
    wk_mod_folder_free(&folder);
    return opened ? dlsym(library->handle, "wk_interpreters") : nullptr;
}

static void confine(void) {
    set_limit(RLIMIT_CORE, 0);
#ifndef WK_UNCONFINED
    set_limit(RLIMIT_AS, (rlim_t)WK_CONVERTER_MEGABYTES << 20);
    set_limit(RLIMIT_NOFILE, 0);
#endif
}

static bool ask_parent(void *, const char *reference, wk_buffer *contents) {
    wk_buffer nothing = {};
    wk_channel_send(STDIN_FILENO, contents ? WK_CHANNEL_READ : WK_CHANNEL_PROBE, reference, strlen(reference));
    const bool found = wk_channel_receive(STDIN_FILENO, contents ? contents : &nothing) == WK_CHANNEL_FILE;
    wk_buffer_free(&nothing);
    return found;
}

static void answer(const char *name, const wk_buffer *file, const wk_interpreter *interpreters) {
    // When it runs out, SIGPROF ends the process and tells the parent why.
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = WK_CONVERTER_CPU_SECONDS}}, nullptr);
    const wk_conversion job = {.name = name, .data = file->data, .size = file->size, .supply = ask_parent};
    wk_buffer packed = {};
    wk_error err;
    if (wk_convert(&job, interpreters, &packed, &err))
        wk_channel_send(STDIN_FILENO, WK_CHANNEL_ASSET, packed.data, packed.size);
    else
        wk_channel_send(STDIN_FILENO, WK_CHANNEL_FAILED, err.text, strlen(err.text));
    wk_buffer_free(&packed);
}

static bool serve_one(const wk_interpreter *interpreters) {
    wk_buffer name = {}, file = {};
    const bool asked = wk_channel_receive(STDIN_FILENO, &name) == WK_CHANNEL_NAME &&
                       wk_channel_receive(STDIN_FILENO, &file) == WK_CHANNEL_FILE;
    if (asked)
        answer(wk_buffer_text(&name), &file, interpreters);
    wk_buffer_free(&name);
    wk_buffer_free(&file);
    return asked;
}

int main(int argc, char **argv) {
    struct stat input;
    if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
        (void)fputs("welkin-convert is started by welkin and welkin-server. To read a file, use `welkin inspect`.\n",
                    stderr);
        return 2;
    }
    wk_library library = {};
    const wk_interpreter *interpreters = argc > 1 ? load_interpreters(argv[1], &library) : nullptr;
    confine();
    while (serve_one(interpreters))
        continue;
    wk_library_close(&library);
    return 0;
}
