// Snapshot packets, each after a byte of its size.
#include "fuzz.h"
#include "net/replica.h"

typedef struct {
    float level;
    const char *label;
    bool on;
} thing;

static const wk_class thing_class = {.name = "thing",
                                     .size = sizeof(thing),
                                     .fields = WK_FIELDS(WK_FIELD(thing, level, WK_NET, .precision = 0.25f),
                                                         WK_FIELD(thing, label, WK_NET), WK_FIELD(thing, on, WK_NET))};
static const wk_class bare_class = {.name = "bare"};

static void check(wk_replica *replica, double frame) {
    wk_replica_place(replica, frame);
    size_t count;
    const wk_entity *const *entities = wk_replica_entities(replica, &count);
    for (size_t i = 0; i < count; i++)
        if (wk_replica_find(replica, entities[i]->id) != entities[i] || !isfinite(entities[i]->origin.x) ||
            !isfinite(entities[i]->scale) || strlen(entities[i]->model) > WK_MAX_STRING)
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const wk_mod mod = {WK_ABI_VERSION, (const wk_class *const[]){&thing_class, &bare_class, nullptr}};
    wk_classes *classes = wk_classes_build((const wk_mod *[]){&mod}, 1, nullptr);
    wk_replica *replica = wk_replica_create(classes);
    for (wk_reader input = wk_reader_of(data, size); wk_remaining(&input);) {
        const size_t wanted = wk_take_u8(&input), length = WK_MIN(wanted, wk_remaining(&input));
        wk_snapshot_header header;
        wk_replica_read(replica, wk_reader_of(wk_take(&input, length, 1), length), &header);
        check(replica, header.frame - 1.5);
    }
    wk_replica_destroy(replica);
    wk_classes_destroy(classes);
    return 0;
}
