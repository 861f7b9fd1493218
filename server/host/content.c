#include "host/content.h"

void wk_content_gather(wk_content *content, wk_world *world, const char *map_name) {
    content->files.count = 0;
    content->map_text = wk_sim_map_text(world);
    WK_PUSH(content->files, (wk_listed_file){map_name, content->map_text->size, wk_sim_level(world)->hash});
}

void wk_content_free(wk_content *content) {
    WK_RELEASE(content->files);
}

void wk_downloads_request(wk_downloads *downloads, const wk_content *content, wk_reader packet) {
    downloads->wanted.count = downloads->next = 0;
    while (wk_remaining(&packet) && !packet.failed && downloads->wanted.count < content->files.count) {
        wk_chunk start = {.file = wk_take_varint(&packet)};
        start.offset = wk_take_varint(&packet);
        if (start.file < content->files.count && start.offset < content->files.items[start.file].size)
            WK_PUSH(downloads->wanted, start);
    }
}

bool wk_downloads_next(wk_downloads *downloads, const wk_content *content, wk_buffer *packet) {
    if (downloads->next >= downloads->wanted.count)
        return false;
    wk_chunk *chunk = &downloads->wanted.items[downloads->next];
    const uint64_t size = content->files.items[chunk->file].size;
    chunk->size = WK_MIN(size - chunk->offset, WK_CHUNK_BYTES);
    wk_put_chunk(packet, chunk, content->map_text->data + chunk->offset);
    chunk->offset += chunk->size;
    downloads->next += chunk->offset == size;
    return true;
}
