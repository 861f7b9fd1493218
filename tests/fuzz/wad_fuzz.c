/// A WAD's directory, its palette and its first textures.
#include "assets/wad.h"
#include "base/text.h"
#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MOST_TEXTURES = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const int file = memfd_create("wad", 0);
    if (write(file, data, size) != (ssize_t)size)
        abort();
    char *path = wk_format("/proc/self/fd/%d", file);
    wk_wad wad;
    wk_error err;
    if (wk_wad_open(&wad, path, &err)) {
        uint32_t palette[WK_PALETTE_COLORS] = {};
        wk_wad_read_palette(&wad, palette);
        for (size_t i = 0; i < wad.textures.count && i < MOST_TEXTURES; i++)
            wk_image_free(wk_wad_read_texture(&wad, &wad.textures.items[i], palette, &err));
        wk_wad_close(&wad);
    }
    free(path);
    close(file);
    return 0;
}
