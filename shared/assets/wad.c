#include "assets/wad.h"

#include "base/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    HEADER_SIZE = 12,
    ENTRY_SIZE = 32,
    NAME_SIZE = 16,
    MAX_ENTRIES = 1 << 17,
    MAX_TEXTURE_BYTES = 96 << 20,
    MAX_EXTRACT_BYTES = 240 << 20,
    PALETTE_BYTES = 3 * WK_PALETTE_COLORS,
    TYPE_PALETTE = 0x40,
    TYPE_WAD3_TEXTURE = 0x43,
    TYPE_WAD2_TEXTURE = 0x44,
    FIRST_FULLBRIGHT = 224,
    HOLE = 255,
};

/// Replaces the buffer's contents and points `reader` at them.
static bool read_range(const char *path, uint64_t offset, size_t size, wk_buffer *bytes, wk_reader *reader,
                       wk_error *err) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return wk_fail(err, WK_IN_FILE(path), "%s", strerror(errno));
    struct stat status;
    wk_buffer_truncate(bytes, 0);
    const bool whole = fstat(file, &status) == 0 && offset + size <= (uint64_t)status.st_size &&
                       pread(file, wk_buffer_extend(bytes, size), size, (off_t)offset) == (ssize_t)size;
    close(file);
    *reader = wk_reader_of(bytes->data, bytes->size);
    return whole || wk_fail(err, WK_IN_FILE(path), "the WAD is cut short");
}

static uint32_t texture_type(const wk_wad *wad) {
    return wad->has_palettes ? TYPE_WAD3_TEXTURE : TYPE_WAD2_TEXTURE;
}

static void take_entry(wk_wad *wad, wk_reader *directory) {
    wk_wad_entry entry = {.offset = wk_take_u32(directory)};
    entry.size = wk_take_u32(directory);
    wk_take_u32(directory); // The size after a decompression that no tool ever used.
    const uint8_t type = (uint8_t)wk_take_u32(directory);
    wk_take_into(directory, entry.name, NAME_SIZE);
    if (type == texture_type(wad))
        WK_PUSH(wad->textures, entry);
    else if (type == TYPE_PALETTE && entry.size == PALETTE_BYTES && !wad->has_palettes)
        wad->palette = entry;
}

static bool read_directory(wk_wad *wad, wk_buffer *bytes, wk_error *err) {
    wk_reader reader = {};
    if (!read_range(wad->path, 0, HEADER_SIZE, bytes, &reader, err))
        return false;
    char magic[5] = {};
    wk_take_into(&reader, magic, 4);
    wad->has_palettes = strcmp(magic, "WAD3") == 0;
    if (!wad->has_palettes && strcmp(magic, "WAD2") != 0)
        return wk_fail(err, WK_IN_FILE(wad->path), "not a WAD2 or WAD3 file");
    const uint32_t count = wk_take_u32(&reader), offset = wk_take_u32(&reader);
    if (count > MAX_ENTRIES)
        return wk_fail(err, WK_IN_FILE(wad->path), "%u entries are over the limit of %d", count, MAX_ENTRIES);
    if (!read_range(wad->path, offset, (size_t)count * ENTRY_SIZE, bytes, &reader, err))
        return false;
    for (uint32_t i = 0; i < count; i++)
        take_entry(wad, &reader);
    return true;
}

bool wk_wad_open(wk_wad *wad, const char *path, wk_error *err) {
    *wad = (wk_wad){.path = wk_copy_text(path)};
    wk_buffer bytes = {};
    const bool read = read_directory(wad, &bytes, err);
    wk_buffer_free(&bytes);
    if (!read)
        wk_wad_close(wad);
    return read;
}

void wk_wad_close(wk_wad *wad) {
    free(wad->path);
    WK_RELEASE(wad->textures);
    *wad = (wk_wad){};
}

bool wk_wad_read_palette(const wk_wad *wad, uint32_t palette[WK_PALETTE_COLORS]) {
    wk_buffer bytes = {};
    wk_reader reader;
    const bool read =
        wad->palette.size && read_range(wad->path, wad->palette.offset, PALETTE_BYTES, &bytes, &reader, nullptr);
    if (read)
        wk_palette_from_rgb(palette, bytes.data, WK_PALETTE_COLORS);
    wk_buffer_free(&bytes);
    return read;
}

static void mark_fullbrights(wk_image *image) {
    for (size_t i = 0, count = wk_image_pixel_count(image); i < count && !image->first_fullbright; i++)
        if (image->indices[i] >= FIRST_FULLBRIGHT && image->pixels[i] >> 24)
            image->first_fullbright = FIRST_FULLBRIGHT;
}

static wk_image *decode(const wk_wad *wad, const wk_wad_entry *entry, wk_reader *reader,
                        const uint32_t *shared_palette) {
    wk_seek(reader, NAME_SIZE);
    const uint32_t width = wk_take_u32(reader), height = wk_take_u32(reader), start = wk_take_u32(reader);
    const uint64_t count = (uint64_t)width * height;
    wk_seek(reader, start);
    const uint8_t *indices = wk_take(reader, count, 1);
    if (reader->failed || !start || !wk_image_check_size(width, height, WK_NOWHERE, nullptr))
        return nullptr;
    uint32_t palette[WK_PALETTE_COLORS];
    memcpy(palette, shared_palette, sizeof palette);
    if (wad->has_palettes) {
        wk_seek(reader, start + count * 85 / 64); // Past all four mip levels.
        const uint16_t colors = wk_take_u16(reader);
        const uint8_t *rgb = wk_take(reader, colors, 3);
        if (reader->failed)
            return nullptr;
        wk_palette_from_rgb(palette, rgb, colors);
    }
    if (entry->name[0] == '{')
        palette[HOLE] = 0;
    wk_image *image = wk_image_new_paletted(width, height, indices, palette);
    if (!wad->has_palettes)
        mark_fullbrights(image);
    return image;
}

wk_image *wk_wad_read_texture(const wk_wad *wad, const wk_wad_entry *entry, const uint32_t palette[WK_PALETTE_COLORS],
                              wk_error *err) {
    wk_buffer bytes = {};
    wk_reader reader = {};
    wk_image *image = nullptr;
    if (entry->size <= MAX_TEXTURE_BYTES && read_range(wad->path, entry->offset, entry->size, &bytes, &reader, nullptr))
        image = decode(wad, entry, &reader, palette);
    if (!image)
        wk_fail(err, WK_IN_FILE(wad->path), "texture \"%s\" is damaged or cut short", entry->name);
    wk_buffer_free(&bytes);
    return image;
}

static void copy_entry(const wk_wad *wad, const wk_wad_entry *entry, uint32_t type, wk_buffer *extract,
                       wk_buffer *directory) {
    wk_buffer bytes = {};
    wk_reader reader;
    if (extract->size + entry->size <= MAX_EXTRACT_BYTES &&
        read_range(wad->path, entry->offset, entry->size, &bytes, &reader, nullptr)) {
        wk_put(directory, (uint32_t[]){(uint32_t)extract->size, entry->size, entry->size, type},
               ENTRY_SIZE - NAME_SIZE);
        wk_put(directory, entry->name, NAME_SIZE);
        wk_put(extract, bytes.data, bytes.size);
    }
    wk_buffer_free(&bytes);
}

void wk_wad_extract(const wk_wad *wad, const wk_table *wanted, wk_buffer *extract) {
    wk_buffer directory = {};
    wk_buffer_extend(extract, HEADER_SIZE);
    WK_EACH (entry, wad->textures)
        if (wk_table_find(wanted, entry->name))
            copy_entry(wad, entry, texture_type(wad), extract, &directory);
    if (wad->palette.size)
        copy_entry(wad, &wad->palette, TYPE_PALETTE, extract, &directory);
    memcpy(extract->data, wad->has_palettes ? "WAD3" : "WAD2", 4);
    memcpy(extract->data + 4, (uint32_t[]){(uint32_t)(directory.size / ENTRY_SIZE), (uint32_t)extract->size}, 8);
    wk_put(extract, wk_buffer_text(&directory), directory.size);
    wk_buffer_free(&directory);
}
