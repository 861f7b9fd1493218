#include "nav/crowd.h"

// A heap of thousands on one spot would otherwise take time that grows with its square.
enum { MOST_FROM_ONE_CELL = 24 };

#define STOREY 48 // Discs further apart in height are on different floors.

static void push_apart(wk_disc *a, wk_disc *b, size_t seed) {
    float east = a->center.x - b->center.x, north = a->center.y - b->center.y;
    const float reach = a->radius + b->radius;
    if (east * east + north * north >= reach * reach || fabsf(a->center.z - b->center.z) > STOREY)
        return;
    if (fabsf(east) + fabsf(north) < 0.01f) {
        east = 0.01f * cosf((float)seed);
        north = 0.01f * sinf((float)seed);
    }
    const float distance = sqrtf(east * east + north * north), overlap = (reach - distance) / distance;
    // The smaller gives way more. A slight twist lets two who meet head on pass each other.
    const float x = (east - 0.2f * north) * overlap, y = (north + 0.2f * east) * overlap, share = b->radius / reach;
    a->push_x += x * share;
    a->push_y += y * share;
    b->push_x -= x * (1 - share);
    b->push_y -= y * (1 - share);
}

static int32_t *cell_at(wk_crowd *crowd, int side, int x, int y) {
    return &crowd->cells.items[(y & (side - 1)) * side + (x & (side - 1))];
}

// Each disc meets those before it, and then joins them in a grid that wraps round.
void wk_crowd_part(wk_crowd *crowd) {
    int side = 16;
    while ((size_t)side * (size_t)side < 4 * crowd->discs.count)
        side *= 2;
    WK_RESERVE(crowd->cells, side * side);
    memset(crowd->cells.items, 0xff, (size_t)side * (size_t)side * sizeof(int32_t));
    float widest = 1;
    WK_EACH (disc, crowd->discs)
        widest = WK_MAX(widest, 2 * disc->radius);
    for (size_t i = 0; i < crowd->discs.count; i++) {
        wk_disc *discs = crowd->discs.items, *disc = &discs[i];
        const int x = (int)floorf(disc->center.x / widest), y = (int)floorf(disc->center.y / widest);
        for (int around = 0; around < 9; around++) {
            int32_t other = *cell_at(crowd, side, x + around % 3 - 1, y + around / 3 - 1);
            for (int met = 0; other >= 0 && met < MOST_FROM_ONE_CELL; other = discs[other].next, met++)
                push_apart(disc, &discs[other], i);
        }
        disc->next = *cell_at(crowd, side, x, y);
        *cell_at(crowd, side, x, y) = (int32_t)i;
    }
}

void wk_crowd_free(wk_crowd *crowd) {
    WK_RELEASE(crowd->discs);
    WK_RELEASE(crowd->cells);
}
