#include "connection/stage.h"

#include "base/text.h"
#include "level_files/terrain.h"

wk_client_stage *wk_client_stage_open(wk_reader packet, wk_error *err) {
    wk_client_stage *stage = WK_NEW(wk_client_stage, 1);
    wk_put(&stage->packet, packet.data + packet.position, wk_remaining(&packet));
    wk_reader reader = wk_reader_of(stage->packet.data, stage->packet.size);
    if (!wk_take_welcome(&reader, &stage->welcome))
        wk_fail(err, WK_NOWHERE, "the server's welcome makes no sense");
    else
        stage->classes = wk_classes_read(&reader, err);
    if (!stage->classes) {
        wk_client_stage_close(stage);
        return NULL;
    }
    stage->replica = wk_replica_create(stage->classes);
    return stage;
}

void wk_client_stage_close(wk_client_stage *stage) {
    if (!stage)
        return;
    wk_replica_destroy(stage->replica);
    if (stage->classes)
        wk_classes_destroy(stage->classes);
    if (stage->level)
        wk_level_free(stage->level);
    if (stage->search)
        wk_search_free(stage->search);
    WK_RELEASE(stage->welcome.files);
    wk_buffer_free(&stage->packet);
    wk_buffer_free(&stage->map_text);
    wk_buffer_free(&stage->held);
    free(stage);
}

void wk_client_stage_request(wk_client_stage *stage, const wk_client_stage *previous, wk_buffer *request) {
    const wk_listed_file *map = stage->welcome.files.items;
    if (previous && wk_hash_equal(&map->hash, &previous->welcome.files.items->hash)) {
        wk_put(&stage->map_text, previous->map_text.data, previous->map_text.size);
        return;
    }
    stage->expected = map->size;
    wk_put_varint(request, 0);
    wk_put_varint(request, 0);
}

bool wk_client_stage_receive(wk_client_stage *stage, wk_reader packet, wk_error *err) {
    wk_chunk chunk;
    uint8_t bytes[WK_CHUNK_BYTES];
    if (!wk_take_chunk(&packet, &chunk, bytes) || chunk.file || chunk.offset != stage->received ||
        chunk.size > stage->expected - stage->received)
        return wk_fail(err, WK_NOWHERE, "the server sent part of a file that was not asked for");
    wk_put(&stage->map_text, bytes, chunk.size);
    stage->received += chunk.size;
    return true;
}

// The server has logged what is wrong with its map.
static void ignore(void *context, wk_severity severity, wk_where where, const char *line) {
    (void)context, (void)severity, (void)where, (void)line;
}

bool wk_client_stage_load(wk_client_stage *stage, const wk_search_folders *folders, wk_error *err) {
    char *name = wk_format("%s.map", stage->welcome.map);
    stage->level =
        wk_level_load(name, wk_buffer_text(&stage->map_text), stage->map_text.size, &(wk_report){ignore, NULL}, err);
    free(name);
    if (!stage->level)
        return false;
    stage->search = wk_search_new(folders);
    wk_loader *loader = wk_loader_new(stage->search);
    wk_level_load_heightmaps(stage->level, loader, NULL);
    wk_loader_free(loader);
    return true;
}

int64_t wk_frame_length(const wk_client_stage *stage) {
    return stage->welcome.cadence.tick_length * stage->welcome.cadence.stride;
}

int64_t wk_frame_time(const wk_client_stage *stage, uint32_t frame) {
    return stage->welcome.cadence.time + frame * wk_frame_length(stage);
}

uint64_t wk_frame_tick(const wk_client_stage *stage, uint32_t frame) {
    return stage->welcome.cadence.tick + (uint64_t)frame * stage->welcome.cadence.stride;
}
