// Starting, stopping and calling the parts of the game that run on the client.
#include "app/state.h"
#include "base/text.h"
#include "hud/stock.h"

void wk_parts_init(wk_client *client) {
    size_t count = 0;
    for (; wk_stock_hud[count]; count++)
        client->parts[count].hooks = wk_stock_hud[count];
    client->parts[count].hooks = &wk_replay_hooks;
}

void wk_hook_returned(wk_client *client) {
    client->active = nullptr;
    client->drawing.open = false;
    client->scratch_listed = 0;
    wk_arena_reset(&client->scratch);
}

static void call(wk_client *client, wk_part *part, void (*hook)(wk_client *, void *)) {
    if (!hook)
        return;
    client->active = part;
    hook(client, part->state);
    wk_hook_returned(client);
}

static void start(wk_client *client, wk_part *part) {
    part->state = part->hooks->size ? wk_alloc(1, part->hooks->size) : part->hooks->user;
    part->running = true;
    call(client, part, part->hooks->start);
}

static void stop(wk_client *client, wk_part *part) {
    if (!part->running)
        return;
    call(client, part, part->hooks->stop);
    part->running = false;
    if (part->hooks->size)
        free(part->state);
    wk_bindings_remove(&client->bindings, part);
    wk_events_forget(client, part);
    if (client->camera_owner == part)
        wk_reset_camera(client);
    if (client->cursor_owner == part)
        wk_show_cursor(client, false);
    if (client->screen == &client->prompt.screen && client->prompt.asker == part)
        wk_client_show(client, nullptr);
}

void wk_parts_stop(wk_client *client) {
    for (int i = WK_MAX_PARTS - 1; i >= 0; i--)
        stop(client, &client->parts[i]);
}

void wk_client_set_mods(wk_client *client, const wk_client_hooks *const *parts, size_t count) {
    for (size_t i = 0; i < WK_MOD_PARTS; i++) {
        wk_part *place = &client->parts[WK_MAX_PARTS - WK_MOD_PARTS + i];
        stop(client, place);
        *place = (wk_part){i < count ? parts[i] : nullptr, .look_again = true};
    }
}

void wk_parts_notice(wk_client *client, const wk_entity *appeared) {
    for (wk_part *part = client->parts; part < client->parts + WK_MAX_PARTS; part++)
        if (part->hooks && part->hooks->requires && wk_is(appeared, part->hooks->requires))
            part->look_again = true;
}

static bool is_wanted(wk_client *client, wk_part *part) {
    if (!part->hooks || !part->hooks->requires)
        return part->hooks;
    if (wk_is(wk_client_get(client, part->witness), part->hooks->requires))
        return true;
    if (part->witness.bits || part->look_again) {
        const wk_entities found = wk_client_find_by_class(client, part->hooks->requires);
        part->witness = found.count ? found.items[0]->id : (wk_id){};
        part->look_again = false;
    }
    return part->witness.bits;
}

static bool same_name(const wk_part *a, const wk_part *b) {
    return a->hooks->name && b->hooks->name && wk_same(a->hooks->name, b->hooks->name);
}

void wk_parts_refresh(wk_client *client) {
    bool wanted[WK_MAX_PARTS];
    for (int i = WK_MAX_PARTS - 1; i >= 0; i--) {
        wanted[i] = is_wanted(client, &client->parts[i]);
        for (int later = i + 1; later < WK_MAX_PARTS && wanted[i]; later++)
            wanted[i] = !wanted[later] || !same_name(&client->parts[i], &client->parts[later]);
        if (!wanted[i])
            stop(client, &client->parts[i]);
    }
    for (int i = 0; i < WK_MAX_PARTS; i++)
        if (wanted[i] && !client->parts[i].running)
            start(client, &client->parts[i]);
}

void wk_parts_draw(wk_client *client) {
    client->drawing.allowed = true;
    for (wk_part *part = client->parts; part < client->parts + WK_MAX_PARTS; part++)
        if (part->running)
            call(client, part, part->hooks->draw);
    client->drawing.allowed = false;
}

bool wk_parts_act(wk_client *client, const char *action, bool down) {
    bool taken = false;
    for (int i = WK_MAX_PARTS - 1; i >= 0 && !taken; i--) {
        wk_part *part = &client->parts[i];
        if (!part->running || !part->hooks->action)
            continue;
        client->active = part;
        taken = part->hooks->action(client, part->state, action, down) && down;
        wk_hook_returned(client);
    }
    return taken;
}
