// One library serves the server and the clients. Each side calls only its own functions.
#include <stdio.h>
#include <string.h>
#include <welkin/client.h>
#include <welkin/welkin.h>

// The server

typedef struct {
    float speed;
    bool on;
} beacon;

typedef struct {
    const char *player;
} pressed;

static void beacon_tick(wk_entity *self, float dt) {
    const beacon *b = self->data;
    if (b->on)
        self->angles.yaw = fmodf(self->angles.yaw + b->speed * dt, 360);
}

static void beacon_use(wk_entity *self, const wk_use *use) {
    beacon *b = self->data;
    b->on = wk_switched(use, b->on);
}

static void on_press(const wk_delivery *press) {
    if (!press->entity)
        return;
    wk_use_entity(press->entity, (wk_use){.activator = press->sender});
    wk_send(press->world, "pressed", (wk_audience){}, press->entity, &(pressed){wk_get_string(press->sender, "name")});
}

static const wk_message press_message = {.name = "press", .flags = WK_TO_SERVER, .receive = on_press};
static const wk_message pressed_message = {
    .name = "pressed", .size = sizeof(pressed), .fields = WK_FIELDS(WK_FIELD(pressed, player, 0))};

static const wk_class beacon_class = {
    .name = "prop_beacon",
    .help = "Spins while it is on. Firing it switches it",
    .size = sizeof(beacon),
    .tick = beacon_tick,
    .use = beacon_use,
    .fields = WK_FIELDS(WK_FIELD(beacon, speed, WK_KEY, .init = "90", .max = 720, .help = "Degrees a second"),
                        WK_FIELD(beacon, on, WK_KEY | WK_NET, .init = "1", .help = "Spinning"),
                        WK_INHERIT(model, WK_KEY, .init = "models/beacon.obj")),
    .messages = WK_MESSAGES(&press_message, &pressed_message),
};

// The clients

typedef struct {
    char text[128];
    wk_color color;
} hud;

static void hud_start(wk_client *client, void *state) {
    hud *h = state;
    wk_bind(client, "beacon", "b", "Switch the beacon");
    snprintf(h->text, sizeof h->text, "Press %s to switch the beacon", wk_key_label(client, "beacon"));
}

static bool hud_action(wk_client *client, void *state, const char *action, bool down) {
    return down && strcmp(action, "beacon") == 0 && wk_send_to_server(client, &press_message, nullptr, 0, nullptr);
}

static void on_pressed(wk_client *client, void *state, const wk_entity *entity, const void *data) {
    hud *h = state;
    snprintf(h->text, sizeof h->text, "%s switched the beacon", ((const pressed *)data)->player);
    h->color = (wk_color){0, 255, 0, 255};
}

static void hud_draw(wk_client *client, void *state) {
    const hud *h = state;
    wk_hud_text(client, (wk_point){wk_hud_size(client).x / 2, 40}, h->text,
                (wk_text_style){.size = 28, .color = h->color, .align = WK_ALIGN_CENTER, .shadow = true});
}

static const wk_client_hooks hud_hooks = {
    .size = sizeof(hud),
    .start = hud_start,
    .action = hud_action,
    .draw = hud_draw,
    .handlers = WK_HANDLERS({&pressed_message, on_pressed}),
};

WK_MOD_WITH_CLIENT(&hud_hooks, &beacon_class)
