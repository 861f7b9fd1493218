#include "nav/search.h"

// Routes pay a little for each cell beside a wall, so that they swing wide of corners and leave room for a group.
enum { STRAIGHT = 10, DIAGONAL = 14, BY_WALL = 12 };

static void push(wk_route_search *search, uint64_t entry) {
    WK_PUSH(search->frontier, entry);
    uint64_t *heap = search->frontier.items;
    size_t at = search->frontier.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static int pop(wk_route_search *search) {
    uint64_t *heap = search->frontier.items;
    const size_t count = --search->frontier.count;
    const uint64_t least = heap[0], last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (int)(uint32_t)least;
}

static void offer(wk_route_search *search, const wk_floors *grid, int floor, uint32_t cost, int onward) {
    wk_search_mark *mark = &search->marks[floor];
    if (mark->cost && (mark->cost <= cost || mark->onward >= 0))
        return;
    if (!mark->cost)
        WK_PUSH(search->marked, floor);
    *mark = (wk_search_mark){cost, ~onward};
    const int across = abs(grid->floors.items[floor].x - search->aim_x),
              along = abs(grid->floors.items[floor].y - search->aim_y);
    const int rest = STRAIGHT * WK_MAX(across, along) + (DIAGONAL - STRAIGHT) * WK_MIN(across, along);
    push(search, (uint64_t)(cost + (uint32_t)rest) << 32 | (uint32_t)floor);
}

static bool is_settled(const wk_route_search *search, int floor) {
    return search->marks[floor].cost && search->marks[floor].onward >= 0;
}

static void settle(wk_route_search *search, const wk_floors *grid, int floor) {
    search->marks[floor].onward = ~search->marks[floor].onward;
    int beside[WK_WAYS];
    bool by_wall = false;
    for (int way = 0; way < WK_WAYS; way++) {
        beside[way] = wk_floor_step(grid, floor, way);
        by_wall |= beside[way] == WK_NO_FLOOR;
    }
    const uint32_t cost = search->marks[floor].cost + (by_wall ? BY_WALL : 0);
    for (int way = 0; way < WK_WAYS; way++) {
        if (beside[way] == WK_NO_FLOOR)
            continue;
        offer(search, grid, beside[way], cost + STRAIGHT, floor);
        const int turn = (way + 1) % WK_WAYS, corner = wk_floor_step(grid, beside[way], turn);
        if (corner != WK_NO_FLOOR && corner == wk_floor_step(grid, beside[turn], way))
            offer(search, grid, corner, cost + DIAGONAL, floor);
    }
}

void wk_route_search_reset(wk_route_search *search, const wk_floors *grid, int aim) {
    if (!search->marks)
        search->marks = WK_NEW(wk_search_mark, grid->floors.count);
    WK_EACH (floor, search->marked)
        search->marks[*floor].cost = 0;
    search->marked.count = search->frontier.count = 0;
    search->aim_x = grid->floors.items[aim].x;
    search->aim_y = grid->floors.items[aim].y;
}

void wk_route_search_end_at(wk_route_search *search, const wk_floors *grid, int floor, float cells) {
    offer(search, grid, floor, 1 + (uint32_t)(cells * STRAIGHT), floor);
}

bool wk_route_search_reach(wk_route_search *search, const wk_floors *grid, int floor, int *work) {
    while (!is_settled(search, floor) && search->frontier.count > 0 && *work > 0) {
        const int next = pop(search);
        if (!is_settled(search, next)) {
            settle(search, grid, next);
            --*work;
        }
    }
    return is_settled(search, floor);
}

void wk_route_search_free(wk_route_search *search) {
    free(search->marks);
    WK_RELEASE(search->marked);
    WK_RELEASE(search->frontier);
}
