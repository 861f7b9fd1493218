#include "editor/obj.h"

#include "base/files.h"
#include "base/text.h"

void wk_obj_print_position(wk_buffer *mesh, wk_vec3 position) {
    wk_print(mesh, "v %.2f %.2f %.2f\n", position.y, position.z, position.x);
}

bool wk_obj_write(const char *stem, const wk_buffer *mesh, const wk_image *texture, wk_error *err) {
    char *model = wk_format("%s.obj", stem), *material = wk_format("%s.mtl", model),
         *picture = wk_format("%s.png", model);
    char *material_text = wk_format("newmtl surface\nKd 1 1 1\nmap_Kd %s\n", wk_path_name(picture));
    char *text = wk_format("# Written by `welkin editor`.\nmtllib %s\nusemtl surface\n%s", wk_path_name(material),
                           wk_buffer_text(mesh));
    const int width = (int)texture->width;
    const bool ok = wk_write_file(material, material_text, strlen(material_text), 0, err) &&
                    wk_png_write(picture, texture->pixels, width, (int)texture->height, width, WK_PIXELS_RGBX, err) &&
                    wk_write_file(model, text, strlen(text), 0, err);
    char *const texts[] = {model, material, picture, material_text, text};
    for (size_t i = 0; i < WK_COUNT(texts); i++)
        free(texts[i]);
    return ok;
}
