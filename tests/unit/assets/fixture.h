// A scratch game folder with a search and a loader on it, and a cache of its own.
#pragma once

#include "assets/loader.h"
#include "support/test.h"

typedef struct {
    char *folder; // Holds game/ and cache/.
    wk_search *search;
    wk_loader *loader;
    int conversions; // Calls of the progress hook: zero while everything comes from the cache.
} asset_fixture;

asset_fixture *fixture_open(void);
void fixture_close(asset_fixture *fixture);

/// Writes a file in the game folder.
void fixture_write(const asset_fixture *fixture, const char *name, const void *data, size_t size);
void fixture_write_text(const asset_fixture *fixture, const char *name, const char *text);
/// Writes a 2x2 PNG of one colour.
void fixture_write_png(const asset_fixture *fixture, const char *name, uint32_t color);

// These fail the test unless the load succeeds.
wk_image *fixture_image(const asset_fixture *fixture, const char *name);
wk_model *fixture_model(const asset_fixture *fixture, const char *name);
/// Fails the test unless the load fails with an error that holds the name and `cause`.
void fixture_expect_refusal(const asset_fixture *fixture, const char *name, const char *cause);
