#include "sim/state.h"

enum { FINEST_SHIFT = 7, LEVEL_SHIFT = 2, SIDE = 128, FAR = 2 * WK_WORLD_EXTENT };

typedef struct {
    uint8_t band;
    uint32_t cell;
} place;

static int shift_of(int level) {
    return FINEST_SHIFT + LEVEL_SHIFT * level;
}

static uint32_t column_of(float coordinate, int shift) {
    return (uint32_t)(int)(WK_CLAMP(coordinate, -FAR, FAR) + FAR) >> shift;
}

static uint32_t cell_at(uint32_t column, uint32_t row) {
    return row % SIDE * SIDE + column % SIDE;
}

static wk_layer layer_of(const wk_entity *entity) {
    if (entity->solid == WK_SOLID_HITBOX)
        return WK_LAYER_HITBOXES;
    if (entity->solid == WK_SOLID_TRIGGER)
        return WK_LAYER_TRIGGERS;
    return wk_affects_walkers(entity) ? WK_LAYER_OBSTACLES : WK_LAYER_PASSIVE;
}

static inline wk_box bounds_of(const wk_entity *entity) {
    if (entity->model && entity->model[0] == '*') {
        const wk_obstacle obstacle = wk_entity_obstacle(entity, entity->world->stage.level);
        return wk_obstacle_bounds(&obstacle);
    }
    return wk_box_move((wk_box){entity->mins, entity->maxs}, entity->origin);
}

wk_box wk_entity_bounds(const wk_entity *entity) {
    return bounds_of(entity);
}

static place place_of(const wk_entity *entity) {
    const wk_box box = bounds_of(entity);
    const float width = WK_MAX(box.max.x - box.min.x, box.max.y - box.min.y);
    int level = 0;
    while (level < WK_GRID_LEVELS - 1 && width > (float)(1 << shift_of(level)))
        level++;
    const int shift = shift_of(level);
    return (place){.band = (uint8_t)(layer_of(entity) * WK_GRID_LEVELS + level),
                   .cell = cell_at(column_of(box.min.x / 2 + box.max.x / 2, shift),
                                   column_of(box.min.y / 2 + box.max.y / 2, shift))};
}

static void join_cell(wk_band *band, wk_record *record, uint32_t cell) {
    record->cell = cell;
    record->cell_previous = nullptr;
    record->cell_next = band->cells[cell];
    if (record->cell_next)
        record->cell_next->cell_previous = record;
    band->cells[cell] = record;
}

static void leave_cell(wk_band *band, const wk_record *record) {
    *(record->cell_previous ? &record->cell_previous->cell_next : &band->cells[record->cell]) = record->cell_next;
    if (record->cell_next)
        record->cell_next->cell_previous = record->cell_previous;
}

void wk_grid_insert(wk_grid *grid, wk_entity *entity) {
    const place at = place_of(entity);
    wk_band *band = &grid->bands[at.band];
    if (!band->cells)
        band->cells = WK_NEW(wk_record *, SIDE * SIDE);
    wk_record_of(entity)->band = at.band;
    WK_ENLIST(band->members, entity, band_index);
    join_cell(band, wk_record_of(entity), at.cell);
}

void wk_grid_remove(wk_grid *grid, wk_entity *entity) {
    wk_band *band = &grid->bands[wk_record_of(entity)->band];
    WK_DELIST(band->members, entity, band_index);
    leave_cell(band, wk_record_of(entity));
}

void wk_grid_update(wk_grid *grid, wk_entity *entity) {
    wk_record *record = wk_record_of(entity);
    const place at = place_of(entity);
    if (at.band != record->band) {
        wk_grid_remove(grid, entity);
        wk_grid_insert(grid, entity);
    } else if (at.cell != record->cell) {
        leave_cell(&grid->bands[at.band], record);
        join_cell(&grid->bands[at.band], record, at.cell);
    }
}

static void consider(wk_entity *entity, wk_box box, wk_entity_list *found) {
    if (!wk_record_of(entity)->removed && wk_box_overlaps(box, bounds_of(entity)))
        WK_PUSH(*found, entity);
}

static void search_band(const wk_band *band, int shift, wk_box box, wk_entity_list *found) {
    const wk_box reach = wk_box_grow(box, (float)(1 << shift) / 2 + 1);
    const uint32_t west = column_of(reach.min.x, shift), south = column_of(reach.min.y, shift);
    const uint32_t columns = WK_MIN(column_of(reach.max.x, shift) - west + 1, (uint32_t)SIDE);
    const uint32_t rows = WK_MIN(column_of(reach.max.y, shift) - south + 1, (uint32_t)SIDE);
    if (columns * rows > band->members.count) {
        WK_EACH (entity, band->members)
            consider(*entity, box, found);
        return;
    }
    for (uint32_t row = south; row < south + rows; row++)
        for (uint32_t column = west; column < west + columns; column++)
            for (const wk_record *record = band->cells[cell_at(column, row)]; record; record = record->cell_next)
                consider(wk_entity_of(record), box, found);
}

void wk_grid_find(const wk_grid *grid, wk_box box, unsigned layers, wk_entity_list *found) {
    found->count = 0;
    for (int band = 0; band < (int)WK_COUNT(grid->bands); band++)
        if (grid->bands[band].members.count && layers & WK_LAYER_BIT(band / WK_GRID_LEVELS))
            search_band(&grid->bands[band], shift_of(band % WK_GRID_LEVELS), box, found);
}

void wk_grid_free(wk_grid *grid) {
    for (size_t band = 0; band < WK_COUNT(grid->bands); band++) {
        WK_RELEASE(grid->bands[band].members);
        free((void *)grid->bands[band].cells);
    }
}
