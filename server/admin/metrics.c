/// Serves /metrics in Prometheus's text format.
#include "admin/services.h"

#include "base/text.h"

#include <event2/buffer.h>
#include <event2/http.h>

enum { MAX_REQUEST = 8192, TIMEOUT_SECONDS = 10 };

static void serve(struct evhttp_request *request, void *context) {
    const wk_server_counters now = wk_server_count(((const wk_admin_context *)context)->server);
    const struct {
        const char *name, *help;
        double value;
    } metrics[] = {
        {"clients", "Players who are connected", (double)now.clients},
        {"entities", "Entities in the world", (double)now.entities},
        {"ticks_total", "Ticks run", (double)now.ticks},
        {"missed_ticks_total", "Ticks skipped because the server had fallen behind", (double)now.missed_ticks},
        {"tick_seconds_total", "Time spent in ticks, snapshots included", now.tick_seconds},
        {"joins_total", "Clients that joined", (double)now.joins},
        {"refusals_total", "Clients that were refused", (double)now.refusals},
        {"sent_bytes_total", "UDP payload sent", (double)now.bytes_sent},
        {"received_bytes_total", "UDP payload received", (double)now.bytes_received},
        {"sent_packets_total", "Datagrams sent", (double)now.packets_sent},
        {"received_packets_total", "Datagrams received", (double)now.packets_received},
        {"snapshot_packets_total", "Snapshot packets sent", (double)now.snapshot_packets},
        {"snapshot_packets_lost_total", "Snapshot packets never acknowledged", (double)now.snapshot_packets_lost},
    };
    for (size_t i = 0; i < WK_COUNT(metrics); i++) {
        const char *name = metrics[i].name;
        evbuffer_add_printf(evhttp_request_get_output_buffer(request),
                            "# HELP welkin_%s %s.\n# TYPE welkin_%s %s\nwelkin_%s %.15g\n", name, metrics[i].help, name,
                            wk_ends_with(name, "_total") ? "counter" : "gauge", name, metrics[i].value);
    }
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", "text/plain; version=0.0.4");
    evhttp_send_reply(request, HTTP_OK, "OK", nullptr);
}

struct evhttp *wk_metrics_start(wk_admin_context *context, struct evconnlistener *listener) {
    struct evhttp *http = evhttp_new(context->loop);
    evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http, MAX_REQUEST);
    evhttp_set_max_body_size(http, 0);
    evhttp_set_timeout(http, TIMEOUT_SECONDS);
    evhttp_set_cb(http, "/metrics", serve, context);
    evhttp_bind_listener(http, listener);
    return http;
}

void wk_metrics_stop(struct evhttp *metrics) {
    if (metrics)
        evhttp_free(metrics);
}
