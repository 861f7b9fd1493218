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
        return nullptr;
    }
    stage->manifest = reader;
    stage->replica = wk_replica_create(stage->classes);
    return stage;
}

static void end_download(wk_client_stage *stage) {
    if (stage->download)
        wk_download_free(stage->download);
    stage->download = nullptr;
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
    end_download(stage);
    wk_script_files_free(&stage->scripts);
    wk_buffer_free(&stage->later_manifest);
    wk_buffer_free(&stage->packet);
    wk_buffer_free(&stage->map_text);
    wk_buffer_free(&stage->held);
    free(stage);
}

bool wk_client_stage_download(wk_client_stage *stage, const wk_search_folders *folders, uint64_t limit, wk_error *err) {
    end_download(stage);
    wk_search *own = wk_search_new(folders);
    wk_reader manifest = stage->manifest;
    stage->download = wk_download_start(&manifest, own, limit, err);
    wk_search_free(own);
    return stage->download;
}

// A recording's download may be unfinished: it uses the files that the cache still has, and else the client's own.
static wk_search *search_downloads(wk_client_stage *stage, const wk_search_folders *folders) {
    wk_search *search = wk_search_new(folders);
    wk_download_apply(stage->download, search);
    if (!stage->loaded)
        stage->scripts = wk_download_scripts(stage->download);
    end_download(stage);
    return search;
}

static bool lead_alike(const wk_search *a, const wk_search *b, wk_reader bytes) {
    wk_manifest manifest = {};
    if (!wk_manifest_read(&manifest, &bytes, nullptr))
        return true;
    bool alike = true;
    WK_EACH (file, manifest.files) {
        char first[WK_ASSET_PATH_SIZE], second[WK_ASSET_PATH_SIZE];
        if (alike && wk_search_find(b, file->name, second))
            alike = wk_search_find(a, file->name, first) && strcmp(first, second) == 0;
    }
    wk_manifest_free(&manifest);
    return alike;
}

wk_search *wk_client_stage_extend(wk_client_stage *stage, const wk_search_folders *folders) {
    wk_search *old = stage->search, *search = search_downloads(stage, folders);
    if (lead_alike(old, search, stage->manifest)) {
        wk_search_free(search);
        return nullptr;
    }
    stage->search = search;
    return old;
}

// The server has logged what is wrong with its map.
static void ignore(void *, wk_severity, wk_where, const char *) {
}

bool wk_client_stage_load(wk_client_stage *stage, const wk_search_folders *folders, wk_error *err) {
    char *name = wk_format("%s.map", stage->welcome.map);
    stage->level =
        wk_level_load(name, wk_buffer_text(&stage->map_text), stage->map_text.size, &(wk_report){ignore, nullptr}, err);
    free(name);
    if (!stage->level)
        return false;
    stage->search = search_downloads(stage, folders);
    wk_loader *loader = wk_loader_new(stage->search);
    wk_level_load_heightmaps(stage->level, loader, nullptr);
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
