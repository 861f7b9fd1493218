/// Tells an Agones sidecar that the server is ready, healthy and shutting down. The health pings come from the
/// server's own loop, so they stop when it hangs.
#include "admin/services.h"

#include "base/memory.h"
#include "base/text.h"

#include <event2/buffer.h>
#include <event2/http.h>

/// Agones wants a ping every five seconds.
enum { PING_SECONDS = 1, TIMEOUT_SECONDS = 3 };

struct wk_agones {
    struct event_base *loop;
    struct evhttp_connection *sidecar;
    struct event *timer;
    bool ready, asking;
};

static void post(wk_agones *self, const char *path, void (*answered)(struct evhttp_request *, void *)) {
    struct evhttp_request *request = evhttp_request_new(answered, self);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Host", "localhost");
    evhttp_add_header(headers, "Content-Type", "application/json");
    evhttp_add_header(headers, "Connection", "close");
    evbuffer_add(evhttp_request_get_output_buffer(request), "{}", 2);
    self->asking = true;
    if (evhttp_make_request(self->sidecar, request, EVHTTP_REQ_POST, path) != 0)
        self->asking = false;
}

static void on_answer(struct evhttp_request *request, void *context) {
    wk_agones *self = context;
    self->asking = false;
    if (!self->ready && request && evhttp_request_get_response_code(request) == HTTP_OK) {
        self->ready = true;
        wk_log(WK_INFO, "Agones knows that the server is ready");
    }
}

/// The sidecar may start after the server, so "ready" is repeated until it is heard, and never after: that would
/// return an allocated server to the pool.
static void on_timer(evutil_socket_t, short, void *context) {
    wk_agones *self = context;
    if (!self->asking)
        post(self, self->ready ? "/health" : "/ready", on_answer);
}

static void on_goodbye(struct evhttp_request *, void *context) {
    event_base_loopbreak(((wk_agones *)context)->loop);
}

wk_agones *wk_agones_start(const wk_admin_context *context) {
    const char *given = getenv("AGONES_SDK_HTTP_PORT");
    int64_t port;
    if (!given)
        return nullptr;
    if (!wk_parse_integer(given, &port) || port < 1 || port > UINT16_MAX) {
        wk_log(WK_ERROR, "AGONES_SDK_HTTP_PORT: expected a port, got \"%s\"", given);
        return nullptr;
    }
    wk_agones *self = WK_NEW(wk_agones, 1);
    self->loop = context->loop;
    self->sidecar = evhttp_connection_base_new(self->loop, nullptr, "127.0.0.1", (uint16_t)port);
    evhttp_connection_set_timeout(self->sidecar, TIMEOUT_SECONDS);
    self->timer = event_new(self->loop, -1, EV_PERSIST, on_timer, self);
    event_add(self->timer, &(struct timeval){PING_SECONDS});
    event_active(self->timer, EV_TIMEOUT, 0);
    return self;
}

void wk_agones_stop(wk_agones *agones) {
    if (!agones)
        return;
    event_free(agones->timer);
    post(agones, "/shutdown", on_goodbye);
    event_base_loopexit(agones->loop, &(struct timeval){1});
    event_base_dispatch(agones->loop);
    evhttp_connection_free(agones->sidecar);
    free(agones);
}
