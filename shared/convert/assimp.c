#include "convert/assimp.h"

#include "base/text.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <stdio.h>

/// The only files that assimp sees. It opens each several times.
typedef struct {
    struct aiFileIO io;
    wk_import *import;
    const wk_assimp_format *format;
    wk_table sources; // Name to wk_source, whose data is nullptr for a missing file.
} virtual_folder;

typedef struct {
    struct aiFile file;
    wk_reader reader;
} open_file;

static wk_reader *reader_of(struct aiFile *file) {
    return &((open_file *)file)->reader;
}

static size_t on_read(struct aiFile *file, char *bytes, size_t size, size_t count) {
    wk_reader *reader = reader_of(file);
    count = size ? WK_MIN(count, wk_remaining(reader) / size) : 0;
    wk_take_into(reader, bytes, size * count);
    return count;
}

static size_t on_tell(struct aiFile *file) {
    return reader_of(file)->position;
}

static size_t on_size(struct aiFile *file) {
    return reader_of(file)->size;
}

static enum aiReturn on_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    wk_reader *reader = reader_of(file);
    const size_t position = offset + (origin == aiOrigin_CUR   ? reader->position
                                      : origin == aiOrigin_END ? reader->size
                                                               : 0);
    if (position > reader->size)
        return aiReturn_FAILURE;
    reader->position = position;
    return aiReturn_SUCCESS;
}

static struct aiFile *on_open(struct aiFileIO *io, const char *name, const char *) {
    virtual_folder *folder = (virtual_folder *)io;
    wk_source *source = wk_table_get(&folder->sources, name);
    if (!source) {
        source = WK_ARENA_NEW(&folder->import->arena, wk_source, 1);
        wk_table_insert(&folder->sources, name)->pointer = source;
        folder->format->read_companion(folder->import, name, source);
    }
    if (!source->data)
        return nullptr;
    open_file *opened = WK_ARENA_NEW(&folder->import->arena, open_file, 1);
    *opened = (open_file){{.ReadProc = on_read, .TellProc = on_tell, .FileSizeProc = on_size, .SeekProc = on_seek},
                          wk_reader_of(source->data, source->size)};
    return &opened->file;
}

// The arena frees it.
static void on_close(struct aiFileIO *, struct aiFile *) {
}

const struct aiScene *wk_assimp_load(wk_import *import, const wk_source *file, const wk_assimp_format *format) {
    virtual_folder folder = {{.OpenProc = on_open, .CloseProc = on_close}, import, format};
    char name[32];
    (void)snprintf(name, sizeof name, "the model%s", format->extension);
    wk_table_insert(&folder.sources, name)->pointer = (void *)file;
    const struct aiScene *scene = aiImportFileEx(name, 0, &folder.io);
    wk_table_free(&folder.sources);
    if (!scene)
        WK_REFUSE(import, "%s", aiGetErrorString());
    return scene;
}

uint32_t wk_assimp_color(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                         uint32_t fallback) {
    struct aiColor4D color;
    if (aiGetMaterialColor(material, key, type, index, &color) != aiReturn_SUCCESS)
        return fallback;
    return wk_rgba_from_floats(color.r, color.g, color.b, color.a);
}

wk_corner wk_assimp_corner(const struct aiMesh *mesh, unsigned vertex, unsigned uv_set) {
    wk_corner corner = {.vertex.color = WK_WHITE};
    const struct aiVector3D position = mesh->mVertices[vertex];
    wk_vec_store(wk_from_y_up(position.x, position.y, position.z), corner.vertex.position);
    if (mesh->mNormals) {
        const struct aiVector3D normal = mesh->mNormals[vertex];
        wk_vec_store(wk_from_y_up(normal.x, normal.y, normal.z), corner.vertex.normal);
    }
    if (uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[uv_set]) {
        corner.vertex.uv[0] = mesh->mTextureCoords[uv_set][vertex].x;
        corner.vertex.uv[1] = 1 - mesh->mTextureCoords[uv_set][vertex].y; // In assimp, v = 0 is the bottom.
    }
    if (mesh->mColors[0]) {
        const struct aiColor4D color = mesh->mColors[0][vertex];
        corner.vertex.color = wk_rgba_from_floats(color.r, color.g, color.b, 1);
    }
    return corner;
}
