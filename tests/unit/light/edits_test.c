#include "base/random.h"
#include "base/text.h"
#include "light/lightmaps.h"
#include "studio.h"

#include <pthread.h>

enum { BOXES = 24, LIGHTS = 8, EDITS = 16 };

typedef struct {
    wk_box boxes[BOXES];
    wk_vec3 lights[LIGHTS];
    bool sun;
} plan;

static wk_vec3 random_point(wk_rng *rng, float lowest, float highest) {
    const float x = wk_rng_between(rng, -900, 900), y = wk_rng_between(rng, -900, 900);
    return wk_vec(roundf(x), roundf(y), roundf(wk_rng_between(rng, lowest, highest)));
}

static wk_box random_box(wk_rng *rng) {
    const wk_vec3 corner = random_point(rng, -8, 40);
    return (wk_box){corner, wk_add(corner, wk_vec(8 + (float)wk_rng_below(rng, 100), 40, 60))};
}

static plan random_plan(wk_rng *rng, bool sun) {
    plan made = {.sun = sun};
    for (int i = 0; i < BOXES; i++)
        made.boxes[i] = random_box(rng);
    for (int i = 0; i < LIGHTS; i++)
        made.lights[i] = random_point(rng, 20, 150);
    return made;
}

static wk_level *level_of(const plan *from) {
    wk_buffer lights = {};
    for (int i = 0; i < LIGHTS; i++)
        wk_print(&lights, "{\n\"classname\" \"light\"\n\"origin\" \"%g %g %g\"\n\"style\" \"%d\"\n}\n",
                 from->lights[i].x, from->lights[i].y, from->lights[i].z, i % 3);
    const char *keys =
        from->sun ? "\"_sunlight\" \"90\"\n\"_sun_mangle\" \"30 -40 0\"\n\"_sunlight2\" \"60\"\n\"_bounce\" \"1\"" : "";
    wk_level *level = studio_level(keys, from->boxes, BOXES, wk_buffer_text(&lights));
    wk_buffer_free(&lights);
    return level;
}

// Returns the share of patches that had to be baked, having checked the outcome against a bake from nothing.
static double bake_with_cache(const plan *from, const char *cache) {
    wk_level *level = level_of(from);
    char *empty = studio_new_cache();
    wk_lightmaps *cold = studio_bake(level, nullptr);
    setenv("XDG_CACHE_HOME", cache, true);
    wk_lightmaps *warm = studio_bake(level, nullptr);
    int count = 0;
    const wk_texture *const *expected = wk_lightmaps_pages(cold, &count), *const *pages =
                                                                              wk_lightmaps_pages(warm, &count);
    for (int i = 0; i < count; i++) {
        const wk_texture_level *page = &pages[i]->levels[0];
        assert_int_equal(
            memcmp(page->pixels, expected[i]->levels[0].pixels, sizeof(wk_color) * page->width * page->height), 0);
    }
    const wk_light_progress progress = wk_lightmaps_progress(warm);
    wk_lightmaps_destroy(cold);
    wk_lightmaps_destroy(warm);
    wk_level_free(level);
    wk_remove_scratch(empty);
    return (double)progress.to_bake / (double)progress.patches;
}

static void check_edits(bool sun, double most_redone) {
    wk_rng rng = {5};
    char *cache = wk_make_scratch();
    plan edited = random_plan(&rng, sun);
    assert_true(bake_with_cache(&edited, cache) == 1);
    assert_true(bake_with_cache(&edited, cache) == 0);
    double redone = 0;
    for (int i = 0; i < EDITS; i++) {
        if (i % 2)
            edited.boxes[wk_rng_below(&rng, BOXES)] = random_box(&rng);
        else
            edited.lights[wk_rng_below(&rng, LIGHTS)] = random_point(&rng, 20, 150);
        redone += bake_with_cache(&edited, cache) / EDITS;
    }
    assert_true(redone > 0 && redone < most_redone);
    wk_remove_scratch(cache);
}

TEST(an_edit_redoes_a_part_and_gives_the_light_of_a_whole_bake) {
    check_edits(false, 0.3);
}

TEST(so_it_does_under_a_sky_and_with_bounces) {
    check_edits(true, 0.6);
}

TEST(with_no_cache_the_last_bake_is_taken_over_from_memory) {
    setenv("XDG_CACHE_HOME", "/dev/null/cache", true);
    wk_rng rng = {6};
    plan edited = random_plan(&rng, false);
    wk_level *first = level_of(&edited);
    wk_lightmaps *earlier = studio_bake(first, nullptr);
    wk_lightmaps_stop(earlier);
    wk_level_free(first);
    edited.lights[0].z += 8;
    wk_level *second = level_of(&edited);
    wk_lightmaps *later = studio_bake(second, earlier);
    assert_in_range(wk_lightmaps_progress(later).to_bake, 1, wk_lightmaps_progress(later).patches / 4);
    wk_lightmaps_destroy(earlier);
    wk_lightmaps_destroy(later);
    wk_level_free(second);
}

static void *bake(void *maps) {
    wk_lightmaps_bake(maps);
    return nullptr;
}

TEST(a_bake_can_be_shown_while_it_runs_and_stopped_half_way) {
    char *cache = studio_new_cache();
    wk_rng rng = {7};
    const plan made = random_plan(&rng, true);
    wk_level *level = level_of(&made);
    wk_lightmaps *maps = wk_lightmaps_create(level, nullptr);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, nullptr, bake, maps), 0);
    while (wk_lightmaps_progress(maps).baked < 20)
        wk_lightmaps_update(maps, 0, wk_vec(1, 1, 1));
    wk_lightmaps_stop(maps);
    pthread_join(thread, nullptr);
    wk_level_free(level);
    wk_lightmaps_update(maps, 1, wk_vec(0, 0, 0));
    assert_false(wk_lightmaps_probe(maps, wk_vec(0, 0, 9), &(wk_probe_light){}));
    wk_lightmaps_destroy(maps);
    bake_with_cache(&made, cache);
    wk_remove_scratch(cache);
}

RUN_TESTS(cmocka_unit_test(an_edit_redoes_a_part_and_gives_the_light_of_a_whole_bake),
          cmocka_unit_test(so_it_does_under_a_sky_and_with_bounces),
          cmocka_unit_test(with_no_cache_the_last_bake_is_taken_over_from_memory),
          cmocka_unit_test(a_bake_can_be_shown_while_it_runs_and_stopped_half_way))
