#include "hud/order.h"

void wk_bind_order_keys(wk_client *client) {
    wk_bind(client, "select", "mouse1", "Select");
    wk_bind(client, "order", "mouse2", "Order the selection");
    wk_bind(client, "queue", "left_shift right_shift", "Add to orders or selection");
}

bool wk_send_order(wk_client *client, const char *message, const wk_id *entities, size_t count, wk_order order) {
    const wk_message layout = {.name = message,
                               .size = sizeof order,
                               .fields = WK_FIELDS(WK_FIELD(wk_order, goal, 0), WK_FIELD(wk_order, target, 0),
                                                   WK_FIELD(wk_order, queue, 0), WK_FIELD(wk_order, type, 0))};
    return count && wk_send_to_server(client, &layout, entities, count, &order);
}
