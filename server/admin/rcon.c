/// Source RCON: the server's console over TCP.
#include "admin/rcon_frame.h"
#include "admin/services.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "secure/tries.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <netdb.h>

enum { MAX_SESSIONS = 16, MAX_UNSENT = 1 << 20, MAX_UNREAD = 1 << 14 };

typedef struct {
    wk_rcon *rcon;
    struct bufferevent *link; ///< nullptr in a free slot.
    char caller[INET6_ADDRSTRLEN];
    int64_t opened_at;
    bool closing;
    bool sent_more; ///< A frame follows this one, so the caller finds the end of an answer by id and not by length.
    char *password; ///< The one that it logged in with, or nullptr.
} session;

struct wk_rcon {
    const wk_admin_context *context;
    struct evconnlistener *listener;
    session sessions[MAX_SESSIONS];
    wk_tries tries;
};

static void hang_up(session *self) {
    if (self->link)
        bufferevent_free(self->link);
    free(self->password);
    *self = (session){};
}

static void reply(const session *self, uint32_t id, uint32_t type, const char *body) {
    wk_buffer frames = {};
    wk_rcon_put(&frames, &(wk_rcon_frame){id, type, body}, self->sent_more ? WK_RCON_MAX_BODY : WK_RCON_FULL_BODY);
    bufferevent_write(self->link, frames.data, frames.size);
    wk_buffer_free(&frames);
}

static const char *password_of(const session *self) {
    return wk_settings_text(self->rcon->context->settings, "rcon_password");
}

static void log_in(session *self, const wk_rcon_frame *frame) {
    const wk_try_result result =
        wk_try_password(&self->rcon->tries, self->caller, frame->body, password_of(self), wk_now());
    if (result == WK_TRY_WRONG)
        wk_log(WK_WARNING, "rcon: wrong password from %s", self->caller);
    free(self->password);
    self->password = result == WK_TRY_RIGHT && frame->body[0] ? wk_copy_text(frame->body) : nullptr;
    // Valve's servers send an empty frame first, on which some clients hang.
    reply(self, self->password ? frame->id : UINT32_MAX, WK_RCON_LOGIN_RESULT, "");
    self->closing = !self->password;
}

static void run_command(session *self, const wk_rcon_frame *frame) {
    // Only the first word is logged: the rest may be a password.
    wk_log(WK_INFO, "rcon from %s: %.*s", self->caller, (int)strcspn(frame->body, " \t="), frame->body);
    wk_buffer answer = {};
    wk_error err;
    if (!wk_console_run(wk_server_console(self->rcon->context->server), frame->body, &answer, &err))
        wk_print(&answer, "error: %s\n", err.text);
    reply(self, frame->id, WK_RCON_OUTPUT, wk_buffer_text(&answer));
    wk_buffer_free(&answer);
}

static void handle(session *self, const wk_rcon_frame *frame) {
    if (frame->type == WK_RCON_LOGIN) {
        log_in(self, frame);
    } else if (!self->password || strcmp(self->password, password_of(self)) != 0) {
        reply(self, UINT32_MAX, WK_RCON_LOGIN_RESULT, "");
        self->closing = true;
    } else if (frame->type == WK_RCON_COMMAND) {
        run_command(self, frame);
    } else {
        reply(self, frame->id, WK_RCON_OUTPUT, ""); // Clients find the end of a long answer by this echo.
    }
}

/// Runs when bytes arrive and when all has been sent, so a caller that does not read is not served further.
static void serve(struct bufferevent *link, void *context) {
    session *self = context;
    struct evbuffer *input = bufferevent_get_input(link), *output = bufferevent_get_output(link);
    while (!self->closing && evbuffer_get_length(output) < MAX_UNSENT) {
        wk_rcon_frame frame;
        const int size = wk_rcon_read(evbuffer_pullup(input, -1), evbuffer_get_length(input), &frame);
        self->closing = size < 0;
        if (size <= 0)
            break;
        self->sent_more = evbuffer_get_length(input) > (size_t)size;
        handle(self, &frame);
        evbuffer_drain(input, (size_t)size);
    }
    if (self->closing && evbuffer_get_length(output) == 0)
        hang_up(self);
}

static void on_end(struct bufferevent *link, short what, void *context) {
    session *self = context;
    // A caller may close its side straight after its command and still want the answer.
    self->closing = true;
    if (!(what & BEV_EVENT_EOF) || evbuffer_get_length(bufferevent_get_output(link)) == 0)
        hang_up(self);
}

/// A free slot, or else the oldest that has not logged in: silent callers cannot keep an administrator out.
static session *find_slot(wk_rcon *rcon) {
    session *oldest = nullptr;
    for (session *slot = rcon->sessions; slot < rcon->sessions + MAX_SESSIONS; slot++)
        if (!slot->password && (!oldest || slot->opened_at < oldest->opened_at))
            oldest = slot;
    return oldest;
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t socket, struct sockaddr *address, int size,
                      void *context) {
    session *self = find_slot(context);
    struct bufferevent *link =
        self ? bufferevent_socket_new(evconnlistener_get_base(listener), socket, BEV_OPT_CLOSE_ON_FREE) : nullptr;
    if (!link) {
        evutil_closesocket(socket);
        return;
    }
    hang_up(self);
    *self = (session){.rcon = context, .link = link, .opened_at = wk_now()};
    getnameinfo(address, (socklen_t)size, self->caller, sizeof self->caller, nullptr, 0, NI_NUMERICHOST);
    bufferevent_setcb(link, serve, serve, on_end, self);
    bufferevent_setwatermark(link, EV_READ, 0, MAX_UNREAD);
    bufferevent_set_max_single_write(link, MAX_UNSENT);
    bufferevent_enable(link, EV_READ | EV_WRITE);
}

wk_rcon *wk_rcon_start(const wk_admin_context *context, struct evconnlistener *listener) {
    wk_rcon *rcon = WK_NEW(wk_rcon, 1);
    rcon->context = context;
    rcon->listener = listener;
    evconnlistener_set_cb(listener, on_accept, rcon);
    return rcon;
}

void wk_rcon_stop(wk_rcon *rcon) {
    if (!rcon)
        return;
    for (int i = 0; i < MAX_SESSIONS; i++)
        hang_up(&rcon->sessions[i]);
    evconnlistener_free(rcon->listener);
    free(rcon);
}
