#include "assets/converter.h"

#include "assets/channel.h"
#include "base/clock.h"
#include "base/files.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROGRESS_MILLISECONDS = 50 };

/// Returns an error number. The child gets a group of its own, so that Ctrl+C reaches only its parent.
static int spawn(wk_converter *converter, char *program, int child_socket) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, child_socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    char *const arguments[] = {program, (char *)converter->mod, nullptr};
    const int fault = posix_spawn(&converter->process, program, &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return fault;
}

static bool start(wk_converter *converter, wk_where where, wk_error *err) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return wk_fail(err, where, "cannot reach the converter: %s", strerror(errno));
    const struct timeval patience = {.tv_sec = WK_CONVERTER_WALL_SECONDS};
    setsockopt(sockets[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(sockets[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    char *program = wk_program_path("welkin-convert");
    const int fault = spawn(converter, program, sockets[1]);
    close(sockets[1]);
    converter->socket = sockets[0];
    if (fault) {
        close(sockets[0]);
        converter->process = 0;
        wk_fail(err, where, "cannot start %s: %s", program, strerror(fault));
    }
    free(program);
    return !fault;
}

int wk_converter_stop(wk_converter *converter) {
    int status = 0;
    if (converter->process) {
        kill(converter->process, SIGKILL);
        close(converter->socket);
        while (waitpid(converter->process, &status, 0) < 0 && errno == EINTR)
            continue;
        converter->process = 0;
    }
    return status;
}

static bool has_spoken(const wk_converter *converter, int milliseconds) {
    return poll(&(struct pollfd){.fd = converter->socket, .events = POLLIN}, 1, milliseconds) > 0;
}

static wk_channel_message await(const wk_converter *converter, const char *name, int64_t started, wk_buffer *payload) {
    for (;;) {
        const double seconds = wk_seconds(wk_now() - started);
        if (seconds > WK_CONVERTER_WALL_SECONDS)
            return WK_CHANNEL_CLOSED;
        if (converter->progress)
            converter->progress(converter->progress_context, name, seconds);
        if (has_spoken(converter, PROGRESS_MILLISECONDS))
            return wk_channel_receive(converter->socket, payload);
    }
}

static void supply(const wk_converter *converter, const wk_conversion *job, const char *reference, bool read) {
    wk_buffer contents = {};
    const bool found = job->supply(job->context, reference, read ? &contents : nullptr);
    wk_channel_send(converter->socket, found ? WK_CHANNEL_FILE : WK_CHANNEL_NO_FILE, contents.data, contents.size);
    wk_buffer_free(&contents);
}

static bool explain_loss(wk_converter *converter, wk_where where, wk_error *err) {
    const int status = wk_converter_stop(converter);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
        return wk_fail(err, where, "converting it took more than the limit of %d seconds", WK_CONVERTER_CPU_SECONDS);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return wk_fail(err, where, "the converter stopped answering");
    return wk_fail(err, where, "the converter crashed on it, or needed more than %d MB", WK_CONVERTER_MEGABYTES);
}

bool wk_converter_run(wk_converter *converter, const wk_conversion *job, wk_buffer *packed, wk_error *err) {
    if (converter->process && has_spoken(converter, 0)) // An idle converter says nothing: this one has died.
        wk_converter_stop(converter);
    if (!converter->process && !start(converter, WK_IN_FILE(job->name), err))
        return false;
    const int64_t started = wk_now();
    // A failure to send shows as a closed channel below.
    wk_channel_send(converter->socket, WK_CHANNEL_NAME, job->name, strlen(job->name));
    wk_channel_send(converter->socket, WK_CHANNEL_FILE, job->data, job->size);
    for (;;) {
        const wk_channel_message message = await(converter, job->name, started, packed);
        if (message == WK_CHANNEL_ASSET)
            return true;
        if (message == WK_CHANNEL_FAILED)
            return wk_fail(err, WK_NOWHERE, "%s", wk_buffer_text(packed));
        if (message != WK_CHANNEL_READ && message != WK_CHANNEL_PROBE)
            return explain_loss(converter, WK_IN_FILE(job->name), err);
        supply(converter, job, wk_buffer_text(packed), message == WK_CHANNEL_READ);
    }
}
