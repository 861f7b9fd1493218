#include "sim/history.h"

void wk_history_begin(wk_history *history, double now, bool recording) {
    const double start = history->ticks[history->tick % WK_HISTORY_TICKS].end;
    wk_history_tick *tick = &history->ticks[++history->tick % WK_HISTORY_TICKS];
    // The new tick takes over the memory of one that is too old to be asked about.
    wk_history_tick *oldest = &history->ticks[history->oldest % WK_HISTORY_TICKS];
    if (oldest == tick || oldest->end < now - WK_MAX_REWIND) {
        const wk_history_tick spare = *tick;
        *tick = *oldest;
        *oldest = spare;
        history->oldest++;
    }
    tick->start = start;
    tick->end = now;
    tick->footprints.count = 0;
    history->recording = recording;
}

void wk_history_note(wk_history *history, wk_entity *entity) {
    wk_record *record = wk_record_of(entity);
    const wk_vec3 before = record->last_origin;
    record->last_origin = entity->origin;
    if (!history->recording || entity->solid != WK_SOLID_HITBOX ||
        (before.x == entity->origin.x && before.y == entity->origin.y && before.z == entity->origin.z))
        return;
    wk_history_tick *tick = &history->ticks[history->tick % WK_HISTORY_TICKS];
    WK_PUSH(tick->footprints, (wk_footprint){before, record->trail, record->trail_tick});
    record->trail = (uint32_t)tick->footprints.count;
    record->trail_tick = history->tick;
}

wk_vec3 wk_history_origin(const wk_history *history, const wk_entity *entity, double time) {
    const wk_record *record = wk_record_of(entity);
    wk_vec3 origin = record->last_origin;
    uint32_t entry = record->trail, number = record->trail_tick;
    while (entry && history->tick - number <= history->tick - history->oldest) {
        const wk_history_tick *tick = &history->ticks[number % WK_HISTORY_TICKS];
        if (time >= tick->end || entry > tick->footprints.count)
            break;
        const wk_footprint *footprint = &tick->footprints.items[entry - 1];
        if (time > tick->start)
            return wk_mix(footprint->origin, origin, (float)((time - tick->start) / (tick->end - tick->start)));
        origin = footprint->origin;
        entry = footprint->earlier;
        number = footprint->earlier_tick;
    }
    return origin;
}

void wk_history_free(wk_history *history) {
    for (size_t i = 0; i < WK_HISTORY_TICKS; i++)
        WK_RELEASE(history->ticks[i].footprints);
}
