// What a reader is given, and the readers themselves.
#pragma once

#include "assets/converter.h"
#include "convert/builder.h"

#include <welkin/interpreter.h>

/// A file's bytes, or a part of them. A zero byte does not always follow.
typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
} wk_source;

/// The state of one conversion. A reader that succeeds has set `image` or filled `model`.
typedef struct {
    const wk_conversion *job;
    wk_source file;
    wk_error *err;
    wk_arena arena;                     // Lasts as long as the conversion.
    const wk_interpreter *interpreters; // A mod's, ending with a zeroed one. May be nullptr.
    bool out_of_time;                   // A script has run away, so no other is started.
    wk_image *image;
    wk_builder model;
    wk_asset facts; // Readers set `stored_triangles`.
} wk_import;

/// Fails with a cause in the file being converted.
#define WK_REFUSE(import, ...) wk_fail((import)->err, WK_IN_FILE((import)->file.name), __VA_ARGS__)

/// Notes a fault that the reader survives. Only the first is kept.
void wk_import_warn(wk_import *import, const char *format, ...) WK_PRINTF(2, 3);
/// Reads a file that the asset names, into the arena and with a zero byte after it.
bool wk_import_read(wk_import *import, const char *reference, wk_source *source);
bool wk_import_probe(wk_import *import, const char *reference);

bool wk_source_starts_with(const wk_source *source, const char *magic);

/// Whether the first bytes or the extension are those of a picture format, scripts aside.
bool wk_is_picture(const wk_source *source);
/// Returns a picture in any supported format, or nullptr with the cause in `import->err`.
wk_image *wk_decode_image(wk_import *import, const wk_source *source);
/// Adds a picture that is inside a model as one of its textures. A bad one gives a warning and the placeholder.
int32_t wk_import_texture(wk_import *import, const wk_source *source);

wk_image *wk_decode_png(const wk_source *source, wk_error *err);
wk_image *wk_decode_jpeg(const wk_source *source, wk_error *err);
wk_image *wk_decode_tga(const wk_source *source, wk_error *err);

wk_image *wk_decode_dds(wk_import *import, const wk_source *source);

bool wk_read_obj(wk_import *import);
bool wk_read_gltf(wk_import *import);
bool wk_read_m3(wk_import *import);
bool wk_read_m3d_binary(wk_import *import);
bool wk_read_m3d_ascii(wk_import *import);
bool wk_read_mdl(wk_import *import);
bool wk_read_spr(wk_import *import);
/// A script on its own, which makes either a texture or a surface.
bool wk_read_script(wk_import *import);
