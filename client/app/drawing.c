// What mods add to a frame's world: triangles, props and effects, and the images that they name.
#include "app/state.h"
#include "base/clock.h"
#include "base/text.h"

#define LONGEST_EFFECT_WAIT (WK_SECOND / 4)

void wk_drawing_begin(wk_client *client) {
    wk_drawing *drawing = &client->drawing;
    drawing->vertices.count = drawing->lists.count = drawing->props.count = 0;
    drawing->open = drawing->incomplete = false;
    wk_arena_reset(&drawing->memory);
}

void wk_drawing_forget_images(wk_drawing *drawing) {
    for (size_t i = 0; i < drawing->images.capacity; i++)
        if (drawing->images.slots[i].name)
            free(drawing->images.slots[i].pointer);
    wk_table_free(&drawing->images);
}

void wk_drawing_free(wk_drawing *drawing) {
    wk_drawing_forget_images(drawing);
    WK_RELEASE(drawing->vertices);
    WK_RELEASE(drawing->lists);
    WK_RELEASE(drawing->props);
    WK_RELEASE(drawing->entities);
    wk_arena_free(&drawing->memory);
}

const char *wk_drawing_admit(wk_client *client, const char *name) {
    wk_table *images = &client->drawing.images;
    const char *known = wk_table_get(images, name);
    if (known || images->count >= WK_MAX_DRAWN_FILES || strlen(name) >= WK_ASSET_NAME_SIZE)
        return known;
    char full[WK_ASSET_NAME_SIZE];
    const bool found = wk_search_find_image(wk_connection_search(client->connection), name, full);
    return wk_table_insert(images, name)->pointer = wk_copy_text(found ? full : name);
}

const wk_texture *wk_drawing_image(wk_client *client, const char *name) {
    const char *full = wk_drawing_admit(client, name);
    const wk_texture *texture = full ? wk_scenery_texture(client->scenery, full) : nullptr;
    client->drawing.incomplete |= full && !texture;
    return texture;
}

void wk_tri_begin(wk_client *client, wk_tri_style style) {
    static const wk_draw_mode modes[] = {WK_DRAW_OPAQUE, WK_DRAW_MASKED, WK_DRAW_BLENDED, WK_DRAW_ADDITIVE};
    wk_drawing *drawing = &client->drawing;
    drawing->open = false;
    if (!drawing->allowed || (unsigned)style.blend >= WK_COUNT(modes))
        return;
    const bool textured = style.texture && style.texture[0];
    const wk_material material = {.diffuse = textured ? wk_drawing_image(client, style.texture) : nullptr,
                                  .mode = modes[style.blend],
                                  .two_sided = style.cull == WK_CULL_NONE,
                                  .unlit = true,
                                  .clamp = style.clamp};
    if (textured && !material.diffuse)
        return;
    const wk_material *last = drawing->lists.count ? &drawing->lists.items[drawing->lists.count - 1].material : nullptr;
    const bool same = last && last->diffuse == material.diffuse && last->mode == material.mode &&
                      last->two_sided == material.two_sided && last->clamp == material.clamp;
    if (!same && drawing->lists.count == WK_MAX_TRIANGLE_LISTS)
        return;
    if (!same)
        WK_PUSH(drawing->lists, (wk_triangle_list){.material = material});
    drawing->style = style;
    drawing->color = (wk_color){255, 255, 255, 255};
    drawing->given = 0;
    drawing->open = true;
}

void wk_tri_color(wk_client *client, wk_color color) {
    client->drawing.color = color;
}

static bool is_sane(const wk_colored_vertex *vertex) {
    return wk_length(vertex->position) < WK_FARTHEST_POINT && fabsf(vertex->u) + fabsf(vertex->v) < WK_FARTHEST_POINT;
}

static void add_triangle(wk_drawing *drawing, wk_colored_vertex a, wk_colored_vertex b, wk_colored_vertex c) {
    if (drawing->vertices.count >= 3 * WK_MAX_TRIANGLES || !is_sane(&a) || !is_sane(&b) || !is_sane(&c))
        return;
    const bool flip = drawing->style.cull == WK_CULL_FRONT;
    WK_PUSH(drawing->vertices, a);
    WK_PUSH(drawing->vertices, flip ? c : b);
    WK_PUSH(drawing->vertices, flip ? b : c);
    drawing->lists.items[drawing->lists.count - 1].vertex_count += 3;
}

void wk_tri_vertex(wk_client *client, wk_vec3 position, float u, float v) {
    wk_drawing *drawing = &client->drawing;
    if (!drawing->open)
        return;
    const wk_colored_vertex vertex = {position, u, v, drawing->color};
    const wk_primitive shape = drawing->style.primitive;
    const size_t place = shape == WK_TRIANGLES ? drawing->given % 3
                         : shape == WK_QUADS   ? drawing->given % 4
                                               : drawing->given;
    drawing->given++;
    if (place >= 2)
        add_triangle(drawing, drawing->held[0], drawing->held[1], vertex);
    // A strip replaces each side in turn, which keeps its winding. The rest turn about their first vertex.
    drawing->held[shape == WK_TRIANGLE_STRIP ? place % 2 : place > 0] = vertex;
}

void wk_tri_end(wk_client *client) {
    client->drawing.open = false;
}

void wk_draw_prop(wk_client *client, wk_prop prop) {
    wk_drawing *drawing = &client->drawing;
    const bool sane = wk_length(prop.origin) < WK_FARTHEST_POINT && prop.scale >= 0 && prop.scale < WK_FARTHEST_POINT &&
                      isfinite(prop.angles.pitch + prop.angles.yaw + prop.angles.roll);
    if (!drawing->allowed || !sane || drawing->props.count == WK_MAX_PROPS || !prop.model ||
        !wk_drawing_admit(client, prop.model))
        return;
    const wk_class_info *info = wk_class_find(wk_connection_classes(client->connection), "prop_model");
    if (!info)
        return;
    wk_entity *entity = wk_arena_alloc(&drawing->memory, 1, info->entity_size);
    wk_entity_init(entity, info);
    const wk_color tint = wk_color_or_white(prop.tint);
    entity->model = wk_arena_text(&drawing->memory, prop.model);
    entity->origin = prop.origin;
    entity->angles = prop.angles;
    entity->scale = prop.scale;
    entity->teamcolor = prop.teamcolor;
    entity->rendermode = tint.a < 255 ? WK_RENDER_TEXTURE : WK_RENDER_NORMAL;
    entity->renderamt = tint.a;
    entity->rendercolor = (wk_color){tint.r, tint.g, tint.b, 255};
    WK_PUSH(drawing->props, entity);
}

void wk_drawing_finish(wk_client *client, wk_shot *shot) {
    wk_drawing *drawing = &client->drawing;
    const wk_colored_vertex *next = drawing->vertices.items;
    WK_EACH (list, drawing->lists) {
        list->vertices = next;
        next = list->vertex_count ? next + list->vertex_count : next;
    }
    drawing->effects_since = 0;
    shot->triangle_lists = drawing->lists.items;
    shot->triangle_list_count = (int)drawing->lists.count;
    if (!drawing->props.count)
        return;
    drawing->entities.count = 0;
    for (size_t i = 0; i < shot->entity_count; i++)
        WK_PUSH(drawing->entities, shot->entities[i]);
    WK_EACH (prop, drawing->props)
        WK_PUSH(drawing->entities, *prop);
    shot->entities = drawing->entities.items;
    shot->entity_count = drawing->entities.count;
}

static wk_scenery *scenery_for_effect(wk_client *client) {
    if (!client->drawing.effects_since)
        client->drawing.effects_since = client->now;
    return client->scenery;
}

// Effects start when a scene is next built. Those of a client that is not drawing would all show in its next frame.
void wk_drawing_start_effects(wk_client *client) {
    if (client->drawing.effects_since && client->now - client->drawing.effects_since > LONGEST_EFFECT_WAIT) {
        wk_picture_wait(client, WK_WAIT_ASSETS, 0);
        client->drawing.effects_since = 0;
    }
}

void wk_client_particles(wk_client *client, const wk_particles *particles) {
    wk_scenery_add_particles(scenery_for_effect(client), particles);
}

void wk_client_beam(wk_client *client, const wk_beam *beam) {
    wk_scenery_add_beam(scenery_for_effect(client), beam);
}

void wk_client_flash(wk_client *client, const wk_flash *flash) {
    wk_scenery_add_flash(scenery_for_effect(client), flash);
}
