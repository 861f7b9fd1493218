/// What each NAME_fuzz.c defines. It signals a fault by crashing.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
