#include "host/interest.h"

// The grid wraps around, so it covers any world: far things that share a cell fail the distance test.
enum { GRID_SIDE = 64, GRID_CELLS = GRID_SIDE * GRID_SIDE, CELLS_IN_VIEW = 3 };
static constexpr float KEPT_DISTANCE = 1.0625f;

typedef struct {
    float x, y, reach; // Its box is within `reach` of its origin.
    wk_id id, owner;
    uint8_t scope;
    bool judged; // The simulation must be asked about each player.
} subject;

typedef struct {
    float x, y;
    uint32_t slot;
} spot;

typedef struct {
    uint32_t owner, slot;
} possession;

struct wk_interest {
    WK_ARRAY(subject) subjects; // By slot.
    float distance, cells_per_unit;
    uint32_t cell_starts[GRID_CELLS + 2];
    WK_ARRAY(uint16_t) cells;   // By slot; GRID_CELLS if it is in none.
    WK_ARRAY(spot) spots;       // In order of cell.
    WK_ARRAY(possession) owned; // In order of owner.
    WK_ARRAY(uint32_t) listed;
    WK_ARRAY(uint64_t) everywhere, judged, chosen;
};

wk_interest *wk_interest_create(void) {
    return WK_NEW(wk_interest, 1);
}

void wk_interest_destroy(wk_interest *interest) {
    if (!interest)
        return;
    WK_RELEASE(interest->subjects);
    WK_RELEASE(interest->cells);
    WK_RELEASE(interest->spots);
    WK_RELEASE(interest->listed);
    WK_RELEASE(interest->owned);
    WK_RELEASE(interest->everywhere);
    WK_RELEASE(interest->judged);
    WK_RELEASE(interest->chosen);
    free(interest);
}

static float in_world(float coordinate) {
    return coordinate > 1e7f ? 1e7f : coordinate > -1e7f ? coordinate : -1e7f;
}

void wk_interest_update(wk_interest *interest, const wk_entity *entity) {
    const uint32_t slot = wk_slot_of(entity->id);
    while (interest->subjects.count <= slot)
        WK_PUSH(interest->subjects, (subject){});
    const wk_vec3 corner = wk_highest(wk_scale(entity->mins, -1), entity->maxs);
    interest->subjects.items[slot] = (subject){
        .x = in_world(entity->origin.x),
        .y = in_world(entity->origin.y),
        .reach = WK_MAX(corner.x, corner.y),
        .id = entity->id,
        .owner = entity->owner,
        .scope = (uint8_t)entity->scope,
        .judged = entity->cls->visible || (entity->scope != WK_SCOPE_NEAR && entity->scope != WK_SCOPE_GLOBAL)};
}

void wk_interest_remove(wk_interest *interest, wk_id id) {
    const uint32_t slot = wk_slot_of(id);
    if (slot < interest->subjects.count && interest->subjects.items[slot].id.bits == id.bits)
        interest->subjects.items[slot] = (subject){};
}

static int cell_along(const wk_interest *interest, float coordinate) {
    return (int)(coordinate * interest->cells_per_unit + (1 << 20)); // The offset makes truncation round down.
}

static void set_bit(uint64_t *bits, uint32_t slot) {
    bits[slot / 64] |= UINT64_C(1) << slot % 64;
}

// Returns the entity's cell, or GRID_CELLS if distance does not decide who is sent it.
static uint16_t classify(wk_interest *interest, uint32_t slot) {
    const subject *entity = &interest->subjects.items[slot];
    if (!entity->id.bits || entity->scope == WK_SCOPE_SERVER)
        return GRID_CELLS;
    if (entity->judged)
        set_bit(interest->judged.items, slot);
    if (entity->owner.bits)
        WK_PUSH(interest->owned, (possession){entity->owner.bits, slot});
    if (entity->scope == WK_SCOPE_OWNER)
        return GRID_CELLS;
    if (entity->scope != WK_SCOPE_NEAR || entity->reach > interest->distance / 8) {
        set_bit(interest->everywhere.items, slot);
        return GRID_CELLS;
    }
    return (uint16_t)(cell_along(interest, entity->y) % GRID_SIDE * GRID_SIDE +
                      cell_along(interest, entity->x) % GRID_SIDE);
}

static int by_owner(const void *a, const void *b) {
    const uint32_t first = ((const possession *)a)->owner, second = ((const possession *)b)->owner;
    return (first > second) - (first < second);
}

void wk_interest_prepare(wk_interest *interest, float view_distance, size_t slot_count) {
    const size_t words = slot_count / 64, count = interest->subjects.count;
    interest->distance = view_distance;
    interest->cells_per_unit = CELLS_IN_VIEW / (view_distance * KEPT_DISTANCE);
    WK_RESERVE(interest->everywhere, words);
    WK_RESERVE(interest->judged, words);
    WK_RESERVE(interest->chosen, words);
    WK_RESERVE(interest->cells, count);
    WK_RESERVE(interest->spots, count);
    WK_RESERVE(interest->listed, count + 1);
    interest->chosen.count = words;
    interest->owned.count = 0;
    memset(interest->everywhere.items, 0, words * sizeof(uint64_t));
    memset(interest->judged.items, 0, words * sizeof(uint64_t));

    uint32_t *starts = interest->cell_starts;
    memset(starts, 0, sizeof interest->cell_starts);
    for (uint32_t slot = 0; slot < count; slot++)
        starts[interest->cells.items[slot] = classify(interest, slot)]++;
    for (int cell = 1; cell <= GRID_CELLS; cell++)
        starts[cell] += starts[cell - 1];
    for (uint32_t slot = 0; slot < count; slot++) {
        const subject *entity = &interest->subjects.items[slot];
        interest->spots.items[--starts[interest->cells.items[slot]]] = (spot){entity->x, entity->y, slot};
    }
    if (interest->owned.count)
        qsort(interest->owned.items, interest->owned.count, sizeof(possession), by_owner);
}

// Lists the entities of a run of cells that are within the longer distance, each as twice its slot, plus 1 if it is
// within the shorter too. Nothing branches on a distance.
static uint32_t *list_near(const wk_interest *interest, int cell, int count, float x, float y, uint32_t *list) {
    const float near = interest->distance * interest->distance, kept = near * KEPT_DISTANCE * KEPT_DISTANCE;
    const spot *end = interest->spots.items + interest->cell_starts[cell + count];
    for (const spot *at = interest->spots.items + interest->cell_starts[cell]; at < end; at++) {
        const float squared = (at->x - x) * (at->x - x) + (at->y - y) * (at->y - y);
        *list = at->slot * 2 + (squared <= near);
        list += squared <= kept;
    }
    return list;
}

static void choose_near(wk_interest *interest, float x, float y, const uint64_t *shown) {
    for (size_t word = 0; word < interest->chosen.count; word += 8)
        __builtin_prefetch(shown + word);
    const int row = cell_along(interest, y);
    uint32_t *end = interest->listed.items;
    const int first = (cell_along(interest, x) - CELLS_IN_VIEW) % GRID_SIDE, across = 2 * CELLS_IN_VIEW + 1;
    const int unwrapped = WK_MIN(across, GRID_SIDE - first);
    for (int j = row - CELLS_IN_VIEW; j <= row + CELLS_IN_VIEW; j++) {
        end = list_near(interest, j % GRID_SIDE * GRID_SIDE + first, unwrapped, x, y, end);
        end = list_near(interest, j % GRID_SIDE * GRID_SIDE, across - unwrapped, x, y, end);
    }
    uint64_t *chosen = interest->chosen.items;
    for (const uint32_t *at = interest->listed.items; at < end; at++) {
        const uint32_t word = *at / 128, bit = *at / 2 % 64;
        chosen[word] |= ((shown[word] >> bit | *at) & 1) << bit;
    }
}

static void choose_owned(wk_interest *interest, wk_id player) {
    size_t low = 0;
    for (size_t high = interest->owned.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (interest->owned.items[middle].owner < player.bits)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < interest->owned.count && interest->owned.items[low].owner == player.bits; low++)
        set_bit(interest->chosen.items, interest->owned.items[low].slot);
}

const uint64_t *wk_interest_choose(wk_interest *interest, wk_world *world, const wk_entity *player,
                                   const uint64_t *shown) {
    uint64_t *chosen = interest->chosen.items;
    memcpy(chosen, interest->everywhere.items, interest->chosen.count * sizeof *chosen);
    choose_near(interest, in_world(player->origin.x), in_world(player->origin.y), shown);
    choose_owned(interest, player->id);
    for (size_t word = 0; word < interest->chosen.count; word++) {
        for (uint64_t asked = chosen[word] & interest->judged.items[word]; asked; asked &= asked - 1) {
            const int bit = __builtin_ctzll(asked);
            const wk_entity *entity = wk_sim_entity(world, interest->subjects.items[word * 64 + bit].id);
            if (!entity || !wk_sim_may_see(world, player->id, entity))
                chosen[word] &= ~(UINT64_C(1) << bit);
        }
    }
    set_bit(chosen, wk_slot_of(player->id));
    return chosen;
}

const uint64_t *wk_interest_choose_all(wk_interest *interest) {
    memset(interest->chosen.items, 0, interest->chosen.count * sizeof(uint64_t));
    for (uint32_t slot = 0; slot < interest->subjects.count; slot++)
        if (interest->subjects.items[slot].scope != WK_SCOPE_SERVER)
            set_bit(interest->chosen.items, slot);
    return interest->chosen.items;
}
