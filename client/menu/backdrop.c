// The picture behind the menu: ridges at dusk.
#include "base/random.h"
#include "menu/pages.h"

enum { WIDTH = 960, HEIGHT = 540, RIDGES = 4, STARS = 260 };

static float smooth_noise(uint64_t seed, float x) {
    const uint64_t cell = (uint64_t)x;
    const float share = x - (float)cell;
    const float from = wk_rng_between(&(wk_rng){seed * 1000 + cell}, -1, 1);
    return wk_lerp(from, wk_rng_between(&(wk_rng){seed * 1000 + cell + 1}, -1, 1), share * share * (3 - 2 * share));
}

// From 0 at the top of the picture to 1.
static float ridge_top(int ridge, float x) {
    float top = 0.62f + 0.09f * (float)ridge;
    for (int octave = 0; octave < 5; octave++)
        top += 0.07f * smooth_noise((uint64_t)ridge * 8 + octave, x * 5 * (float)(1 << octave)) /
               powf(2.3f, (float)octave);
    return top;
}

static wk_vec3 sky_at(float x, float y) {
    const wk_vec3 zenith = {10, 18, 48}, middle = {62, 74, 134}, horizon = {248, 150, 104};
    const float low = fminf(y / 0.68f, 1), from_sun = hypotf((x - 0.76f) * WIDTH / HEIGHT, y - 0.6f);
    const wk_vec3 sky = wk_mix(wk_mix(zenith, middle, low), horizon, powf(low, 5));
    return wk_along(sky, wk_vec(255, 190, 120), 0.9f * expf(-from_sun * 9) + WK_CLAMP((0.035f - from_sun) * 300, 0, 1));
}

static wk_color to_color(wk_vec3 light) {
    return (wk_color){(uint8_t)fminf(light.x, 255), (uint8_t)fminf(light.y, 255), (uint8_t)fminf(light.z, 255), 255};
}

static void paint_column(wk_color *pixels, int x) {
    float tops[RIDGES];
    for (int ridge = 0; ridge < RIDGES; ridge++)
        tops[ridge] = ridge_top(ridge, (float)x / WIDTH) * HEIGHT;
    for (int y = 0; y < HEIGHT; y++) {
        wk_vec3 light = sky_at((float)x / WIDTH, (float)y / HEIGHT);
        for (int ridge = 0; ridge < RIDGES; ridge++) {
            const float depth = (float)y - tops[ridge], haze = 0.55f - 0.18f * (float)ridge + fminf(depth, 80) / 900;
            light = wk_mix(light, wk_mix(wk_vec(8, 12, 28), wk_vec(132, 96, 134), haze), WK_CLAMP(depth, 0, 1));
        }
        pixels[y * WIDTH + x] = to_color(light);
    }
}

wk_texture *wk_menu_paint_backdrop(void) {
    wk_color *pixels = WK_NEW(wk_color, (size_t)WIDTH * HEIGHT);
    for (int x = 0; x < WIDTH; x++)
        paint_column(pixels, x);
    wk_rng rng = {1};
    for (int star = 0; star < STARS; star++) {
        const uint32_t x = wk_rng_below(&rng, WIDTH), y = wk_rng_below(&rng, HEIGHT * 2 / 5);
        const float glow = wk_rng_between(&rng, 20, 170) * (1 - 2.5f * (float)y / HEIGHT);
        pixels[y * WIDTH + x] = to_color(wk_along(sky_at((float)x / WIDTH, (float)y / HEIGHT), wk_vec(1, 1, 1), glow));
    }
    wk_texture *texture = wk_texture_create(&(wk_texture_desc){WIDTH, HEIGHT, pixels, .no_mips = true});
    free(pixels);
    return texture;
}
