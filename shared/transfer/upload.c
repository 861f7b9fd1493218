#include "transfer/upload.h"

#include "assets/asset.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

/// How much unused time a client may save up, so that being asked once a tick costs it nothing.
#define LONGEST_BURST (100 * WK_MILLISECOND)

void wk_upload_free(wk_upload *upload) {
    wk_buffer_free(&upload->waiting);
}

bool wk_upload_receive(wk_upload *upload, const void *message, size_t size) {
    if (size != sizeof(wk_chunk_request) || upload->waiting.size >= WK_UPLOAD_MAX_WAITING * size)
        return false;
    wk_put(&upload->waiting, message, size);
    return true;
}

/// A backup, a package upgrade or a `chmod` changes a file's stamp and leaves it as good as it was.
static bool is_intact(wk_manifest_file *file) {
    const uint64_t stamp = wk_file_stamp(file->path);
    if (stamp == file->stamp)
        return !file->replaced;
    wk_buffer contents = {};
    const bool read = wk_read_file(file->path, WK_ASSET_MAX_FILE_SIZE, &contents, nullptr);
    const wk_hash hash = wk_hash_of(wk_buffer_text(&contents), contents.size);
    wk_buffer_free(&contents);
    file->stamp = stamp;
    file->replaced = !read || !wk_hash_equal(&hash, &file->hash);
    if (file->replaced)
        wk_note(nullptr, WK_WARNING, WK_IN_FILE(file->path), "it has changed, and is not served until a map is loaded");
    return !file->replaced;
}

/// The stamp is checked last: whatever has taken the file's place since it was offered stays unsent.
static bool read_chunk(wk_manifest_file *file, uint32_t offset, uint8_t *chunk, size_t size) {
    if (file->data) {
        memcpy(chunk, file->data + offset, size);
        return true;
    }
    const int source = is_intact(file) ? open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (source < 0)
        return false;
    const bool read = pread(source, chunk, size, offset) == (ssize_t)size;
    close(source);
    return read && wk_file_stamp(file->path) == file->stamp;
}

static bool is_compressed_already(const char *name) {
    return wk_ends_with(name, ".png") || wk_ends_with(name, ".jpg") || wk_ends_with(name, ".ogg");
}

static void put_chunk(wk_manifest_file *file, uint32_t offset, wk_buffer *reply) {
    uint8_t chunk[WK_CHUNK_BYTES], deflated[WK_CHUNK_BYTES];
    const size_t size = file && offset <= file->size ? wk_chunk_size(file->size, offset) : 0;
    uLongf deflated_size = size; // Deflating fails unless it saves something.
    if (!file || offset > file->size || !read_chunk(file, offset, chunk, size)) {
        wk_put_u8(reply, WK_CHUNK_GONE);
    } else if (size && !is_compressed_already(file->name) &&
               compress2(deflated, &deflated_size, chunk, size, Z_BEST_SPEED) == Z_OK) {
        wk_put_u8(reply, WK_CHUNK_DEFLATED);
        wk_put(reply, deflated, deflated_size);
    } else {
        wk_put_u8(reply, WK_CHUNK_PLAIN);
        wk_put(reply, chunk, size);
    }
}

bool wk_upload_reply(wk_upload *upload, wk_manifest *manifest, int64_t now, int64_t rate, wk_buffer *reply) {
    if (upload->waiting.size == 0 || (rate > 0 && now < upload->free_at))
        return false;
    wk_chunk_request request;
    memcpy(&request, upload->waiting.data, sizeof request);
    wk_buffer_consume(&upload->waiting, sizeof request);
    const size_t before = reply->size;
    wk_put(reply, &request, sizeof request);
    put_chunk(wk_manifest_find(manifest, &request.hash), request.offset, reply);
    if (rate > 0) {
        const int64_t earliest = now - LONGEST_BURST;
        upload->free_at = (upload->free_at > earliest ? upload->free_at : earliest) +
                          (int64_t)(reply->size - before) * WK_SECOND / rate;
    }
    return true;
}
