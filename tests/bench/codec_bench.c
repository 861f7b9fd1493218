// Snapshot sizes and times at 20 Hz with baselines two ticks old, for kinds of motion that the codes were not trained
// on.
#include "base/clock.h"
#include "base/random.h"
#include "net/feed.h"
#include "net/replica.h"

#include <stdio.h>

static constexpr float DT = 0.05f;
enum { WARM_UP = 30, FRAMES = 100, PACKET_BYTES = 1352, DATAGRAM_OVERHEAD = 30 };

typedef void mover(wk_entity *body, wk_rng *rng);

// It banks into its turns, climbs and dives.
static void fly(wk_entity *body, wk_rng *rng) {
    body->angles.roll = 0.97f * body->angles.roll + wk_rng_between(rng, -4, 4);
    body->angles.pitch = 0.98f * body->angles.pitch + wk_rng_between(rng, -1.5f, 1.5f);
    body->angles.yaw -= body->angles.roll * 2 * DT;
    body->origin = wk_along(body->origin, wk_axes_of(body->angles).forward, 600 * DT);
}

// It spins whichever way it goes, and bounces.
static void tumble(wk_entity *body, wk_rng *rng) {
    if (body->origin.z <= 0)
        body->velocity =
            wk_vec(wk_rng_between(rng, -300, 300), wk_rng_between(rng, -300, 300), wk_rng_between(rng, 300, 900));
    body->velocity.z -= 800 * DT;
    body->origin = wk_along(body->origin, body->velocity, DT);
    body->angles.yaw += 300 * DT;
}

// It goes straight from stop to stop, while a declared field counts.
static void shuttle(wk_entity *body, wk_rng *rng) {
    if (wk_rng_below(rng, 60) == 0)
        body->angles.yaw = wk_rng_between(rng, 0, 360);
    body->origin = wk_along(body->origin, wk_axes_of(body->angles).forward, 150 * DT);
    body->frame++;
}

static void keep_packet(void *context, const wk_buffer *packet, bool) {
    wk_put_u16(context, (uint16_t)packet->size);
    wk_put(context, packet->data, packet->size);
}

static size_t decode(wk_replica *replica, const wk_buffer *packets) {
    size_t bytes = 0;
    for (wk_reader all = wk_reader_of(packets->data, packets->size); wk_remaining(&all);) {
        const size_t size = wk_take_u16(&all);
        wk_snapshot_header header;
        if (wk_replica_read(replica, wk_reader_of(wk_take(&all, size, 1), size), &header) != WK_PACKET_READ)
            abort();
        bytes += size + DATAGRAM_OVERHEAD;
    }
    return bytes;
}

static void measure(const wk_classes *classes, const char *kind, mover *move, uint32_t count) {
    wk_timeline *timeline = wk_timeline_create(classes);
    wk_feed_scratch *scratch = wk_feed_scratch_create();
    wk_feed *feed = wk_feed_create(timeline, scratch);
    wk_replica *replica = wk_replica_create(classes);
    wk_entity *bodies = WK_NEW(wk_entity, count + 1);
    uint64_t wanted[WK_MAX_ENTITIES / 64];
    memset(wanted, 0xff, sizeof wanted);
    for (uint32_t i = 0; i < count; i++) {
        wk_entity_init(&bodies[i], wk_class_find(classes, "body"));
        bodies[i].id.bits = i | 1u << WK_SLOT_BITS;
    }
    wk_rng rng = {1};
    wk_buffer packets = {};
    wk_acks travelling = {};
    double bits = 0, encoding = 0, decoding = 0;
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
        for (uint32_t i = 0; i < count; i++)
            move(&bodies[i], &rng);
        const int64_t began = wk_thread_time();
        for (uint32_t i = 0; i < count; i++)
            wk_timeline_capture(timeline, &bodies[i]);
        wk_timeline_seal(timeline);
        wk_buffer_truncate(&packets, 0);
        wk_feed_write(feed,
                      &(wk_feed_request){wanted, {}, SIZE_MAX, PACKET_BYTES, .context = &packets, .send = keep_packet});
        wk_timeline_advance(timeline);
        const int64_t encoded = wk_thread_time();
        const size_t bytes = decode(replica, &packets);
        const double share = frame >= 0 ? 1.0 / FRAMES / count : 0;
        decoding += (double)(wk_thread_time() - encoded) * share;
        encoding += (double)(encoded - began) * share;
        bits += 8.0 * (double)bytes * share;
        wk_feed_acknowledge(feed, travelling);
        travelling = wk_replica_acks(replica);
    }
    printf("Snapshot size, untrained motion\t%u %s\t%.1f\tbits an entity\n", count, kind, bits);
    printf("Quantising and encoding\t%u %s\t%.0f\tns an entity\n", count, kind, encoding);
    printf("Decoding\t%u %s\t%.0f\tns an entity\n", count, kind, decoding);
    wk_buffer_free(&packets);
    free(bodies);
    wk_replica_destroy(replica);
    wk_feed_destroy(feed);
    wk_feed_scratch_destroy(scratch);
    wk_timeline_destroy(timeline);
}

int main(void) {
    const wk_mod mod = {WK_ABI_VERSION, (const wk_class *const[]){&(wk_class){.name = "body"}, nullptr}};
    wk_classes *classes = wk_classes_build((const wk_mod *[]){&mod}, 1, nullptr);
    measure(classes, "aircraft", fly, 1000);
    measure(classes, "aircraft", fly, 10000);
    measure(classes, "spinning, bouncing pieces", tumble, 1000);
    measure(classes, "shuttles with a counting field", shuttle, 1000);
    wk_classes_destroy(classes);
    return 0;
}
