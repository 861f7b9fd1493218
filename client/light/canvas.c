#include "light/canvas.h"

#include "render/scene.h"

enum { UNKNOWN_LIGHT = WK_LIGHTMAP_ONE * 5 / 8, VALUE_BITS = 8 };

static int by_key(const void *left, const void *right) {
    const wk_channel_key *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static void enqueue(wk_canvas *canvas, size_t patch) {
    if (!canvas->patches[patch].queued)
        canvas->queue[(canvas->queue_start + canvas->queue_count++) % canvas->atlas->patches.count] = patch;
    canvas->patches[patch].queued = true;
}

wk_canvas wk_canvas_create(const wk_atlas *atlas, const wk_channels *channels, float gamma) {
    wk_canvas canvas = {.atlas = atlas,
                        .channels = channels,
                        .keys = WK_NEW(wk_channel_key, channels->all.count),
                        .pages = WK_NEW(wk_texture *, atlas->pages.count),
                        .patches = WK_NEW(wk_canvas_patch, atlas->patches.count),
                        .queue = WK_NEW(size_t, atlas->patches.count)};
    for (size_t i = 0; i < channels->all.count; i++)
        canvas.keys[i] = (wk_channel_key){channels->all.items[i].key, (int)i};
    for (int i = 0; i < 256; i++)
        canvas.curve[i] = (uint8_t)(255 * powf((float)i / 255, 1 / gamma) + 0.5f);
    qsort(canvas.keys, channels->all.count, sizeof *canvas.keys, by_key);
    for (size_t i = 0; i < atlas->pages.count; i++) {
        const wk_page page = atlas->pages.items[i];
        wk_color *blank = WK_NEW(wk_color, (size_t)page.width * (size_t)page.height);
        canvas.pages[i] = wk_texture_create(&(wk_texture_desc){page.width, page.height, blank, .no_mips = true});
        free(blank);
    }
    for (size_t i = 0; i < atlas->patches.count; i++)
        enqueue(&canvas, i);
    return canvas;
}

void wk_canvas_free(wk_canvas *canvas) {
    for (size_t i = 0; i < canvas->atlas->pages.count; i++)
        wk_texture_destroy(canvas->pages[i]);
    free((void *)canvas->pages);
    free(canvas->keys);
    free(canvas->patches);
    free(canvas->queue);
}

// Light from before an edit may name a channel that is gone.
static int channel_of(const wk_canvas *canvas, const uint8_t *layer) {
    wk_channel_key wanted = {0};
    memcpy(&wanted.key, layer, sizeof wanted.key);
    const wk_channel_key *found = bsearch(&wanted, canvas->keys, canvas->channels->all.count, sizeof wanted, by_key);
    return found ? found->index : WK_CHANNEL_STEADY;
}

void wk_canvas_show(wk_canvas *canvas, size_t patch, const uint8_t *layers, size_t size) {
    wk_canvas_patch *shown = &canvas->patches[patch];
    *shown = (wk_canvas_patch){.layers = layers, .size = size, .known = true, .queued = shown->queued};
    for (size_t at = 0; at < size; at += wk_layer_size(&canvas->atlas->patches.items[patch]))
        shown->channels |= UINT64_C(1) << channel_of(canvas, layers + at) % 64;
    enqueue(canvas, patch);
}

void wk_canvas_touch(wk_canvas *canvas, uint64_t channels) {
    for (size_t i = 0; channels && i < canvas->atlas->patches.count; i++)
        if (canvas->patches[i].channels & channels)
            enqueue(canvas, i);
}

typedef struct {
    int r, g, b;
} whole_color;

static whole_color whole(wk_vec3 color, float factor) {
    color = wk_scale(color, factor);
    return (whole_color){(int)WK_CLAMP(color.x, 0, 0xffff), (int)WK_CLAMP(color.y, 0, 0xffff),
                         (int)WK_CLAMP(color.z, 0, 0xffff)};
}

static uint8_t brightness(const wk_canvas *canvas, int sum, int least) {
    return canvas->curve[WK_MIN(WK_MAX(sum >> VALUE_BITS, least), 255)];
}

static void paint_patch(wk_canvas *canvas, const wk_patch *patch, const wk_canvas_patch *shown) {
    const int count = patch->width * patch->height;
    whole_color sums[WK_PATCH_LUXELS];
    memset(sums, 0, (size_t)count * sizeof *sums);
    for (size_t at = 0; at < shown->size; at += wk_layer_size(patch)) {
        const whole_color value =
            whole(canvas->channels->all.items[channel_of(canvas, shown->layers + at)].value, 1 << VALUE_BITS);
        const uint8_t *light = shown->layers + at + sizeof(uint32_t);
        for (int i = 0; i < count; i++, light += 3)
            sums[i] = (whole_color){sums[i].r + light[0] * value.r, sums[i].g + light[1] * value.g,
                                    sums[i].b + light[2] * value.b};
    }
    const whole_color least = shown->known ? whole(patch->chart->least, WK_LIGHTMAP_ONE / WK_FULL_LIGHT)
                                           : (whole_color){UNKNOWN_LIGHT, UNKNOWN_LIGHT, UNKNOWN_LIGHT};
    wk_color pixels[WK_PATCH_LUXELS];
    for (int i = 0; i < count; i++)
        pixels[i] = (wk_color){brightness(canvas, sums[i].r, least.r), brightness(canvas, sums[i].g, least.g),
                               brightness(canvas, sums[i].b, least.b), 255};
    wk_texture_update(canvas->pages[patch->chart->page], patch->chart->x + patch->x, patch->chart->y + patch->y,
                      patch->width, patch->height, pixels);
}

void wk_canvas_paint(wk_canvas *canvas, size_t luxels) {
    for (size_t done = 0; done < luxels && canvas->queue_count > 0; canvas->queue_count--) {
        const size_t index = canvas->queue[canvas->queue_start];
        const wk_patch *patch = &canvas->atlas->patches.items[index];
        canvas->queue_start = (canvas->queue_start + 1) % canvas->atlas->patches.count;
        canvas->patches[index].queued = false;
        paint_patch(canvas, patch, &canvas->patches[index]);
        done += (size_t)(patch->width * patch->height);
    }
}
