#include "render/mesh.h"

#include "base/memory.h"
#include "render/meshlets.h"
#include "render/scene.h"

static bool is_range(int first, int count, int total) {
    return first >= 0 && count >= 0 && first <= total && count <= total - first;
}

static void *copy_items(const void *items, int count, size_t size) {
    return items ? wk_copy(items, count * size) : nullptr;
}

static wk_mesh *new_mesh(wk_meshlets *meshlets) {
    wk_mesh *mesh = WK_NEW(wk_mesh, 1);
    mesh->meshlets = meshlets;
    mesh->cache = WK_NEW(wk_backend_cache, 1);
    mesh->bounds = wk_empty_box();
    return mesh;
}

static void free_cache(wk_backend_cache *cache) {
    free(cache->block);
    free(cache);
}

static bool triangles_are_valid(const wk_mesh_desc *desc) {
    if (desc->vertex_count < 0 || desc->index_count < 0 || desc->part_count < 0)
        return false;
    for (int i = 0; i < desc->index_count; i++)
        if (desc->indices[i] >= (uint32_t)desc->vertex_count)
            return false;
    for (int i = 0; i < desc->part_count; i++)
        if (!is_range(desc->parts[i].first_index, desc->parts[i].index_count, desc->index_count))
            return false;
    return true;
}

wk_mesh *wk_mesh_create(const wk_mesh_desc *desc) {
    if (!triangles_are_valid(desc))
        return nullptr;
    wk_mesh *mesh = new_mesh(wk_meshlets_of_triangles(desc));
    mesh->triangles = *desc;
    mesh->triangles.vertices = copy_items(desc->vertices, desc->vertex_count, sizeof *desc->vertices);
    mesh->triangles.colors = copy_items(desc->colors, desc->vertex_count, sizeof *desc->colors);
    mesh->triangles.skin = copy_items(desc->skin, desc->vertex_count, sizeof *desc->skin);
    mesh->triangles.indices = copy_items(desc->indices, desc->index_count, sizeof *desc->indices);
    mesh->triangles.parts = copy_items(desc->parts, desc->part_count, sizeof *desc->parts);
    for (int i = 0; i < desc->vertex_count; i++)
        mesh->bounds = wk_box_include(mesh->bounds, desc->vertices[i].position);
    return mesh;
}

wk_mesh *wk_mesh_create_faces(const wk_faces_desc *desc) {
    if (desc->corner_count < 0 || desc->face_count < 0)
        return nullptr;
    for (int i = 0; i < desc->face_count; i++)
        if (!is_range(desc->faces[i].first_corner, desc->faces[i].corner_count, desc->corner_count))
            return nullptr;
    wk_mesh *mesh = new_mesh(wk_meshlets_of_faces(desc));
    mesh->faces = *desc;
    mesh->faces.corners = copy_items(desc->corners, desc->corner_count, sizeof *desc->corners);
    mesh->faces.faces = copy_items(desc->faces, desc->face_count, sizeof *desc->faces);
    for (int i = 0; i < desc->corner_count; i++)
        mesh->bounds = wk_box_include(mesh->bounds, desc->corners[i].position);
    return mesh;
}

void wk_mesh_destroy(wk_mesh *mesh) {
    if (!mesh)
        return;
    free((void *)mesh->triangles.vertices);
    free((void *)mesh->triangles.colors);
    free((void *)mesh->triangles.skin);
    free((void *)mesh->triangles.indices);
    free((void *)mesh->triangles.parts);
    free((void *)mesh->faces.corners);
    free((void *)mesh->faces.faces);
    wk_meshlets_destroy(mesh->meshlets);
    free_cache(mesh->cache);
    free(mesh);
}

wk_vec3 wk_heightfield_normal(const wk_heightfield_desc *grid, int column, int row) {
    const int west = WK_MAX(column - 1, 0), east = WK_MIN(column + 1, grid->columns - 1);
    const int south = WK_MAX(row - 1, 0), north = WK_MIN(row + 1, grid->rows - 1);
    const float *along_row = &grid->heights[row * grid->columns], *along_column = &grid->heights[column];
    const float slope_x = (along_row[east] - along_row[west]) / (float)(east - west);
    const float slope_y =
        (along_column[north * grid->columns] - along_column[south * grid->columns]) / (float)(north - south);
    return wk_normalize(wk_vec(-slope_x, -slope_y, grid->cell_size));
}

static wk_texture *sunlight_on(const wk_heightfield_desc *grid) {
    const wk_lighting sun = WK_DEFAULT_SUN;
    wk_color *pixels = WK_NEW(wk_color, (size_t)grid->columns * grid->rows);
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++) {
            const float facing = fmaxf(0, wk_dot(wk_heightfield_normal(grid, column, row), sun.direction));
            const uint8_t light = (uint8_t)lrintf((sun.ambient.x + sun.directed.x * facing) * WK_LIGHTMAP_ONE);
            pixels[row * grid->columns + column] = (wk_color){light, light, light, 255};
        }
    wk_texture *texture = wk_texture_create(
        &(wk_texture_desc){.width = grid->columns, .height = grid->rows, .pixels = pixels, .no_mips = true});
    free(pixels);
    return texture;
}

wk_heightfield *wk_heightfield_create(const wk_heightfield_desc *desc) {
    if (WK_MIN(desc->columns, desc->rows) < 2 || WK_MAX(desc->columns, desc->rows) > WK_MAX_HEIGHTFIELD_SIDE ||
        !(desc->cell_size > 0))
        return nullptr;
    wk_heightfield *field = WK_NEW(wk_heightfield, 1);
    field->grid = *desc;
    field->grid.heights = copy_items(desc->heights, desc->columns * desc->rows, sizeof *desc->heights);
    field->bounds = wk_empty_box();
    for (int i = 0; i < desc->columns * desc->rows; i++)
        field->bounds = wk_box_include(field->bounds, wk_vec(0, 0, desc->heights[i]));
    field->bounds.max.x = (float)(desc->columns - 1) * desc->cell_size;
    field->bounds.max.y = (float)(desc->rows - 1) * desc->cell_size;
    field->sunlight = sunlight_on(desc);
    field->meshlets = wk_meshlets_of_heightfield(desc);
    field->cache = WK_NEW(wk_backend_cache, 1);
    return field;
}

void wk_heightfield_destroy(wk_heightfield *field) {
    if (!field)
        return;
    free((void *)field->grid.heights);
    wk_texture_destroy(field->sunlight);
    wk_meshlets_destroy(field->meshlets);
    free_cache(field->cache);
    free(field);
}
