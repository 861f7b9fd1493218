// The messages that command units and buildings. Each takes the fields that it has use for.
#pragma once

#include <welkin/client.h>

typedef struct {
    wk_vec3 goal;
    wk_id target;
    bool queue;
    const char *type; ///< A class to build or train.
} wk_order;

/// Declares the actions select, order and queue.
void wk_bind_order_keys(wk_client *client);
bool wk_send_order(wk_client *client, const char *message, const wk_id *entities, size_t count, wk_order order);
