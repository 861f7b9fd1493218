#include "sound/format.h"

#include "base/bytes.h"

enum { LEAST_RATE = 4000, HIGHEST_RATE = 384000 };

typedef struct {
    uint32_t rate; // Zero if the file is damaged.
    uint64_t frames;
} length;

static bool take_tag(wk_reader *reader, const char *tag) {
    const uint8_t *found = wk_take(reader, strlen(tag), 1);
    return found && memcmp(found, tag, strlen(tag)) == 0;
}

static length measure_wav(wk_reader reader) {
    length found = {};
    uint64_t bits_a_frame = 0, data_bytes = 0;
    for (wk_seek(&reader, 12); wk_remaining(&reader) >= 8 && !reader.failed;) {
        const uint8_t *tag = wk_take(&reader, 4, 1);
        const uint64_t stated = wk_take_u32(&reader);
        const uint64_t size = stated < wk_remaining(&reader) ? stated : wk_remaining(&reader);
        wk_reader chunk = wk_reader_of(wk_take(&reader, size, 1), size);
        wk_take(&reader, size & 1, 1);
        if (memcmp(tag, "data", 4) == 0) {
            data_bytes += size;
        } else if (memcmp(tag, "fmt ", 4) == 0 && !bits_a_frame) {
            wk_seek(&chunk, 2);
            const uint64_t channels = wk_take_u16(&chunk);
            found.rate = wk_take_u32(&chunk);
            wk_seek(&chunk, 14);
            bits_a_frame = channels * wk_take_u16(&chunk);
        }
    }
    return bits_a_frame ? (length){found.rate, data_bytes * 8 / bits_a_frame} : (length){};
}

// Each page says how many frames have been completed; all ones means that it completes none.
static length measure_ogg(wk_reader reader) {
    length found = {};
    for (bool first = true; take_tag(&reader, "OggS"); first = false) {
        wk_take(&reader, 2, 1);
        const uint64_t frames = wk_take_u64(&reader);
        wk_take(&reader, 12, 1);
        size_t size = 0;
        for (int segments = wk_take_u8(&reader); segments > 0; segments--)
            size += wk_take_u8(&reader);
        const uint8_t *start = wk_take(&reader, size, 1);
        wk_reader body = wk_reader_of(start, start ? size : 0);
        if (first && take_tag(&body, "\x01vorbis") && wk_take(&body, 5, 1))
            found.rate = wk_take_u32(&body);
        if (frames != UINT64_MAX && frames > found.frames)
            found.frames = frames;
    }
    return found;
}

bool wk_sound_file_check(const char *name, const void *bytes, size_t size, wk_error *err) {
    const bool wav = size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp((const char *)bytes + 8, "WAVE", 4) == 0;
    const length found = wav ? measure_wav(wk_reader_of(bytes, size)) : measure_ogg(wk_reader_of(bytes, size));
    if (!found.rate)
        return wk_fail(err, WK_IN_FILE(name), "not a WAV or Ogg Vorbis file");
    if (found.rate < LEAST_RATE || found.rate > HIGHEST_RATE)
        return wk_fail(err, WK_IN_FILE(name), "the sample rate is %u; it must be from %d to %d", found.rate, LEAST_RATE,
                       HIGHEST_RATE);
    if (found.frames / found.rate > WK_MAX_SOUND_SECONDS)
        return wk_fail(err, WK_IN_FILE(name), "a sound may last at most %d seconds", WK_MAX_SOUND_SECONDS);
    return true;
}
