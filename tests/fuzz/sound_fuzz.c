// The check that stands between a sound file and its decoder.
#include "fuzz.h"
#include "sound/format.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_error err;
    wk_sound_file_check("fuzz", data, size, &err);
    return 0;
}
