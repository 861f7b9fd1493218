#include "light/painter.h"

#include "render/scene.h"

enum { UNKNOWN_LIGHT = WK_LIGHTMAP_ONE * 5 / 8, VALUE_BITS = 8 };

static int by_key(const void *left, const void *right) {
    const wk_channel_key *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static void enqueue(wk_painter *painter, size_t patch) {
    if (!painter->patches[patch].queued)
        painter->queue[(painter->queue_start + painter->queue_count++) % painter->atlas->patches.count] = patch;
    painter->patches[patch].queued = true;
}

wk_painter wk_painter_create(const wk_atlas *atlas, const wk_channels *channels, float gamma) {
    wk_painter painter = {.atlas = atlas,
                          .channels = channels,
                          .keys = WK_NEW(wk_channel_key, channels->all.count),
                          .pages = WK_NEW(wk_texture *, atlas->pages.count),
                          .patches = WK_NEW(wk_painter_patch, atlas->patches.count),
                          .queue = WK_NEW(size_t, atlas->patches.count)};
    for (size_t i = 0; i < channels->all.count; i++)
        painter.keys[i] = (wk_channel_key){channels->all.items[i].key, (int)i};
    for (int i = 0; i < 256; i++)
        painter.curve[i] = (uint8_t)(255 * powf((float)i / 255, 1 / gamma) + 0.5f);
    qsort(painter.keys, channels->all.count, sizeof *painter.keys, by_key);
    for (size_t i = 0; i < atlas->pages.count; i++) {
        const wk_page page = atlas->pages.items[i];
        wk_color *blank = WK_NEW(wk_color, (size_t)page.width * (size_t)page.height);
        painter.pages[i] = wk_texture_create(&(wk_texture_desc){page.width, page.height, blank, .no_mips = true});
        free(blank);
    }
    for (size_t i = 0; i < atlas->patches.count; i++)
        enqueue(&painter, i);
    return painter;
}

void wk_painter_free(wk_painter *painter) {
    for (size_t i = 0; i < painter->atlas->pages.count; i++)
        wk_texture_destroy(painter->pages[i]);
    free((void *)painter->pages);
    free(painter->keys);
    free(painter->patches);
    free(painter->queue);
}

// Light from before an edit may name a channel that is gone.
static int channel_of(const wk_painter *painter, const uint8_t *layer) {
    wk_channel_key wanted = {};
    memcpy(&wanted.key, layer, sizeof wanted.key);
    const wk_channel_key *found = bsearch(&wanted, painter->keys, painter->channels->all.count, sizeof wanted, by_key);
    return found ? found->index : WK_CHANNEL_STEADY;
}

void wk_painter_show(wk_painter *painter, size_t patch, const uint8_t *layers, size_t size) {
    wk_painter_patch *shown = &painter->patches[patch];
    *shown = (wk_painter_patch){.layers = layers, .size = size, .known = true, .queued = shown->queued};
    for (size_t at = 0; at < size; at += wk_layer_size(&painter->atlas->patches.items[patch]))
        shown->channels |= UINT64_C(1) << channel_of(painter, layers + at) % 64;
    enqueue(painter, patch);
}

void wk_painter_touch(wk_painter *painter, uint64_t channels) {
    for (size_t i = 0; channels && i < painter->atlas->patches.count; i++)
        if (painter->patches[i].channels & channels)
            enqueue(painter, i);
}

typedef struct {
    int r, g, b;
} whole_color;

static whole_color whole(wk_vec3 color, float factor) {
    color = wk_scale(color, factor);
    return (whole_color){(int)WK_CLAMP(color.x, 0, 0xffff), (int)WK_CLAMP(color.y, 0, 0xffff),
                         (int)WK_CLAMP(color.z, 0, 0xffff)};
}

static uint8_t brightness(const wk_painter *painter, int sum, int least) {
    return painter->curve[WK_MIN(WK_MAX(sum >> VALUE_BITS, least), 255)];
}

static void paint_patch(wk_painter *painter, const wk_patch *patch, const wk_painter_patch *shown) {
    const int count = patch->width * patch->height;
    whole_color sums[WK_PATCH_LUXELS];
    memset(sums, 0, (size_t)count * sizeof *sums);
    for (size_t at = 0; at < shown->size; at += wk_layer_size(patch)) {
        const whole_color value =
            whole(painter->channels->all.items[channel_of(painter, shown->layers + at)].value, 1 << VALUE_BITS);
        const uint8_t *light = shown->layers + at + sizeof(uint32_t);
        for (int i = 0; i < count; i++, light += 3)
            sums[i] = (whole_color){sums[i].r + light[0] * value.r, sums[i].g + light[1] * value.g,
                                    sums[i].b + light[2] * value.b};
    }
    const whole_color least = shown->known ? whole(patch->chart->least, WK_LIGHTMAP_ONE / WK_FULL_LIGHT)
                                           : (whole_color){UNKNOWN_LIGHT, UNKNOWN_LIGHT, UNKNOWN_LIGHT};
    wk_color pixels[WK_PATCH_LUXELS];
    for (int i = 0; i < count; i++)
        pixels[i] = (wk_color){brightness(painter, sums[i].r, least.r), brightness(painter, sums[i].g, least.g),
                               brightness(painter, sums[i].b, least.b), 255};
    wk_texture_update(painter->pages[patch->chart->page], patch->chart->x + patch->x, patch->chart->y + patch->y,
                      patch->width, patch->height, pixels);
}

void wk_painter_paint(wk_painter *painter, size_t luxels) {
    for (size_t done = 0; done < luxels && painter->queue_count > 0; painter->queue_count--) {
        const size_t index = painter->queue[painter->queue_start];
        const wk_patch *patch = &painter->atlas->patches.items[index];
        painter->queue_start = (painter->queue_start + 1) % painter->atlas->patches.count;
        painter->patches[index].queued = false;
        paint_patch(painter, patch, &painter->patches[index]);
        done += (size_t)(patch->width * patch->height);
    }
}
