#include "level_files/terrain.h"

typedef struct {
    wk_loader *loader;
    uint16_t *samples;
} heightmap_source;

static bool read_heightmap(void *context, const char *name, wk_heightmap *heightmap, wk_error *err) {
    heightmap_source *source = context;
    wk_image *image = wk_load_image(source->loader, name, err);
    if (!image)
        return false;
    free(source->samples);
    source->samples = wk_image_heights(image);
    *heightmap = (wk_heightmap){(int)image->width, (int)image->height, source->samples};
    wk_image_free(image);
    return true;
}

void wk_level_load_heightmaps(wk_level *level, wk_loader *loader, const wk_report *report) {
    heightmap_source source = {.loader = loader};
    wk_level_load_terrain(level, read_heightmap, &source, report);
    free(source.samples);
}
