#include "convert/import.h"

#include <turbojpeg.h>

/// libjpeg fills a cut-short picture with grey and only warns. Its other warnings are harmless and common.
static bool is_harmless(tjhandle decoder) {
    return tjGetErrorCode(decoder) == TJERR_WARNING && !strcasestr(tjGetErrorStr2(decoder), "premature end");
}

/// Inks are stored inverted, as Photoshop writes them.
static void mix_inks(wk_image *image) {
    for (size_t i = 0; i < wk_image_pixel_count(image); i++) {
        const uint32_t inks = image->pixels[i], key = inks >> 24;
        image->pixels[i] =
            wk_rgba((inks & 255) * key / 255, (inks >> 8 & 255) * key / 255, (inks >> 16 & 255) * key / 255, 255);
    }
}

static wk_image *decode(tjhandle decoder, const wk_source *source, wk_error *err) {
    const wk_where where = WK_IN_FILE(source->name);
    int width = 0, height = 0, subsampling, color_space = TJCS_RGB;
    if (tjDecompressHeader3(decoder, source->data, source->size, &width, &height, &subsampling, &color_space) == 0 ||
        is_harmless(decoder)) {
        if (!wk_image_check_size(width, height, where, err))
            return nullptr;
        wk_image *image = wk_image_new((uint32_t)width, (uint32_t)height);
        const bool inked = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
        const int status = tjDecompress2(decoder, source->data, source->size, (uint8_t *)image->pixels, width, 0,
                                         height, inked ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS);
        // An error after a warning is reported as a warning, so see that the last pixel was written.
        if (status == 0 || (is_harmless(decoder) && image->pixels[wk_image_pixel_count(image) - 1])) {
            if (inked)
                mix_inks(image);
            return image;
        }
        wk_image_free(image);
    }
    wk_fail(err, where, "bad JPEG: %s", tjGetErrorStr2(decoder));
    return nullptr;
}

wk_image *wk_decode_jpeg(const wk_source *source, wk_error *err) {
    tjhandle decoder = tjInitDecompress();
    wk_image *image = decode(decoder, source, err);
    tjDestroy(decoder);
    return image;
}
