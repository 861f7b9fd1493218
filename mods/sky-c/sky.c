#include <stdio.h>
#include <welkin/client.h>
#include <welkin/welkin.h>

typedef struct {
    const char *skyset;
    wk_color tint;
    bool on;
} sky;

static void sky_use(wk_entity *self, const wk_use *use) { // On the server.
    ((sky *)self->data)->on = wk_switched(use, ((sky *)self->data)->on);
}

static void draw_skies(wk_client *client, void *) { // On each client.
    static const char *const faces[] = {"rt", "bk", "lf", "ft", "up", "dn"};
    const wk_vec3 eye = wk_camera_origin(client);
    WK_FOR (entity, wk_client_find_by_class(client, "env_skycube"))
        for (int face = 0; face < 6 && wk_get_number(entity, "on"); face++) {
            const wk_axes axes = wk_axes_of(face < 4 ? (wk_angles){0, 90 * face} : (wk_angles){face == 4 ? -90 : 90});
            char image[256];
            snprintf(image, sizeof image, "gfx/env/%s_%s", wk_get_string(entity, "skyset"), faces[face]);
            wk_tri_begin(client, (wk_tri_style){.texture = image, .primitive = WK_TRIANGLE_STRIP, .clamp = true});
            wk_tri_color(client, wk_get_color(entity, "tint"));
            for (int v = 0; v < 2; v++)
                for (int u = 0; u < 2; u++)
                    wk_tri_vertex(client, wk_along(eye, wk_rotate(&axes, wk_vec(1, 1 - 2 * u, 1 - 2 * v)), 4096), u, v);
            wk_tri_end(client);
        }
}

static const wk_field fields[] = {
    WK_FIELD(sky, skyset, WK_KEY | WK_NET, .init = "dusk", .kind = WK_KIND_SKY),
    WK_FIELD(sky, tint, WK_KEY | WK_NET, .init = "255 255 255", .help = "Multiplies the images"),
    WK_FIELD(sky, on, WK_KEY | WK_NET, .init = "1", .help = "Shown; firing it switches this"),
    {}};
static const wk_class sky_class = {
    .name = "env_skycube", .size = sizeof(sky), .fields = fields, .scope = WK_SCOPE_GLOBAL, .use = sky_use};
WK_MOD_WITH_CLIENT(&(const wk_client_hooks){.draw = draw_skies}, &sky_class)
