#include "net/demo.h"

#include "base/clock.h"
#include "base/memory.h"

#include <errno.h>

#define MAX_PACKET (UINT32_C(64) << 20)
#define LONGEST (49 * 86400 * WK_SECOND)

typedef struct {
    char magic[12];
    uint32_t version;
} file_header;

typedef struct {
    uint32_t milliseconds, size;
} packet_header;

static const file_header current = {"Welkin demo", WK_PROTOCOL_VERSION};

bool wk_demo_create(wk_demo *demo, const char *path, int64_t now, wk_error *err) {
    FILE *file = fopen(path, "wxe");
    if (!file)
        return wk_fail(err, WK_IN_FILE(path), "cannot create: %s", strerror(errno));
    *demo = (wk_demo){file, wk_copy_text(path), now};
    fwrite(&current, sizeof current, 1, file);
    return true;
}

void wk_demo_write(wk_demo *demo, int64_t now, const wk_buffer *header, const wk_buffer *body) {
    demo->full = demo->file && now - demo->start > LONGEST;
    if (!demo->file || demo->full)
        return;
    const size_t body_size = body ? body->size : 0;
    const packet_header record = {(uint32_t)((now - demo->start) / WK_MILLISECOND),
                                  (uint32_t)(header->size + body_size)};
    fwrite(&record, sizeof record, 1, demo->file);
    fwrite(header->data, 1, header->size, demo->file);
    if (body_size)
        fwrite(body->data, 1, body_size, demo->file);
}

void wk_demo_flush(wk_demo *demo) {
    if (!demo->file || (fflush(demo->file) == 0 && !ferror(demo->file) && !demo->full))
        return;
    wk_log(WK_ERROR, "%s: cannot write: %s; the recording ends here", demo->path,
           demo->full ? "49 days is the limit" : strerror(errno));
    wk_demo_close(demo);
}

bool wk_demo_open(wk_demo *demo, const char *path, wk_error *err) {
    FILE *file = fopen(path, "re");
    if (!file)
        return wk_fail(err, WK_IN_FILE(path), "cannot read: %s", strerror(errno));
    *demo = (wk_demo){.file = file, .path = wk_copy_text(path)};
    file_header header;
    if (fread(&header, sizeof header, 1, file) != 1 || memcmp(header.magic, current.magic, sizeof header.magic) != 0)
        wk_fail(err, WK_IN_FILE(path), "not a Welkin recording");
    else if (header.version != current.version)
        wk_fail(err, WK_IN_FILE(path), "a recording of version %u; this program plays version %u", header.version,
                current.version);
    else
        return true;
    wk_demo_close(demo);
    return false;
}

long wk_demo_place(const wk_demo *demo) {
    return ftell(demo->file);
}

void wk_demo_return(wk_demo *demo, long place) {
    fseek(demo->file, place, SEEK_SET);
}

bool wk_demo_read(wk_demo *demo, int64_t *time, wk_buffer *packet) {
    packet_header record;
    if (fread(&record, sizeof record, 1, demo->file) != 1 || record.size > MAX_PACKET)
        return false;
    wk_buffer_truncate(packet, 0);
    if (fread(wk_buffer_extend(packet, record.size), 1, record.size, demo->file) != record.size)
        return false;
    *time = record.milliseconds * WK_MILLISECOND;
    return true;
}

void wk_demo_close(wk_demo *demo) {
    if (demo->file)
        fclose(demo->file);
    free(demo->path);
    *demo = (wk_demo){};
}
