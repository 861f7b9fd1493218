#include "transfer/manifest.h"

#include "assets/asset.h"

enum { SCRIPT = 1, EXTRACT = 2 };

void wk_manifest_add(wk_manifest *manifest, wk_manifest_file file) {
    file.name = wk_arena_text(&manifest->memory, file.name);
    file.path = wk_arena_text(&manifest->memory, file.path);
    file.data = file.data ? wk_arena_copy(&manifest->memory, file.data, file.size) : nullptr;
    WK_PUSH(manifest->files, file);
    wk_table_entry *entry = wk_table_insert(&manifest->by_hash, wk_hash_to_hex(&file.hash).text);
    entry->number = entry->number ? entry->number : manifest->files.count;
}

wk_manifest_file *wk_manifest_find(const wk_manifest *manifest, const wk_hash *hash) {
    const wk_table_entry *entry = wk_table_find(&manifest->by_hash, wk_hash_to_hex(hash).text);
    return entry ? &manifest->files.items[entry->number - 1] : nullptr;
}

void wk_manifest_free(wk_manifest *manifest) {
    WK_RELEASE(manifest->files);
    wk_table_free(&manifest->by_hash);
    wk_arena_free(&manifest->memory);
}

void wk_manifest_write(const wk_manifest *manifest, wk_buffer *buffer) {
    wk_put_varint(buffer, manifest->files.count);
    WK_EACH (file, manifest->files) {
        wk_put_string(buffer, file->name);
        wk_put(buffer, &file->hash, sizeof file->hash);
        wk_put_u32(buffer, file->size);
        wk_put_u8(buffer, (file->is_script ? SCRIPT : 0) | (file->is_extract ? EXTRACT : 0));
        if (file->is_extract)
            wk_put(buffer, &file->whole_hash, sizeof file->whole_hash);
    }
}

bool wk_manifest_read(wk_manifest *manifest, wk_reader *reader, wk_error *err) {
    const uint64_t count = wk_take_varint(reader);
    bool sound = count <= WK_MANIFEST_MAX_FILES;
    for (uint64_t i = 0; i < count && sound; i++) {
        wk_manifest_file file = {.name = wk_take_string(reader)};
        wk_take_into(reader, &file.hash, sizeof file.hash);
        file.size = wk_take_u32(reader);
        const uint8_t flags = wk_take_u8(reader);
        file.is_script = flags & SCRIPT;
        file.is_extract = flags & EXTRACT;
        if (file.is_extract)
            wk_take_into(reader, &file.whole_hash, sizeof file.whole_hash);
        sound = !reader->failed && strlen(file.name) < WK_ASSET_NAME_SIZE && file.size <= WK_ASSET_MAX_FILE_SIZE;
        if (sound)
            wk_manifest_add(manifest, file);
    }
    if (sound && !reader->failed)
        return true;
    wk_manifest_free(manifest);
    return wk_fail(err, WK_NOWHERE, "the server's list of files is damaged or over the limits");
}
