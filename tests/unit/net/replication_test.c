// Feeds and replicas, joined by links that lose, repeat and reorder packets.
#include "base/random.h"
#include "base/text.h"
#include "net/feed.h"
#include "net/replica.h"
#include "support/test.h"

enum { PACKET_BYTES = 1200, REMEMBERED = 128 };

typedef struct {
    int count, secret;
    float level;
    const char *label;
} thing;

static const wk_class thing_class = {.name = "thing",
                                     .size = sizeof(thing),
                                     .fields = WK_FIELDS(WK_FIELD(thing, count, WK_NET, .init = "5"),
                                                         WK_FIELD(thing, secret, WK_NET | WK_TO_OWNER),
                                                         WK_FIELD(thing, level, WK_NET, .precision = 0.25f),
                                                         WK_FIELD(thing, label, WK_NET, .init = "plain"))};

typedef struct {
    uint32_t due;
    enum { SNAPSHOT, RELIABLE, ACKS, RECEIPT } kind;
    wk_buffer bytes;
} parcel;

typedef struct {
    wk_id id;
    wk_motion motion;
} past;

typedef struct {
    wk_rng rng;
    float loss;
    uint32_t jitter, reliable_due;
    size_t budget, slots, sent_bytes;
    wk_classes *classes;
    wk_strings strings;
    wk_entity **entities;
    uint32_t generation;
    uint64_t *wanted;
    past *history; // [frame % REMEMBERED][slot], in the smaller games.
    wk_timeline *timeline;
    wk_feed_scratch *scratch;
    wk_feed *feed;
    wk_replica *replica;
    WK_ARRAY(parcel) post;
    bool synced, congested;
} game;

static bool chance(game *g, float share) {
    return wk_rng_between(&g->rng, 0, 1) < share;
}

static void mail(game *g, int kind, const void *bytes, size_t size) {
    const bool reliable = kind == RELIABLE || kind == RECEIPT;
    for (int copies = reliable ? 1 : !chance(g, g->loss) + chance(g, g->loss / 2); copies > 0; copies--) {
        parcel sent = {g->timeline->frame + wk_rng_below(&g->rng, g->jitter + 1), kind};
        if (reliable) { // In order, and sometimes later than any baseline lasts.
            sent.due += chance(g, g->loss / 4) ? 40 : 0;
            sent.due = g->reliable_due = WK_MAX(g->reliable_due, sent.due);
        }
        wk_put(&sent.bytes, bytes, size);
        WK_PUSH(g->post, sent);
    }
}

static void send_packet(void *context, const wk_buffer *packet, bool reliable) {
    game *g = context;
    assert_true(reliable || packet->size <= PACKET_BYTES);
    g->sent_bytes += packet->size;
    mail(g, reliable ? RELIABLE : SNAPSHOT, packet->data, packet->size);
}

static unsigned access_to(void *context, wk_id id) {
    return ((game *)context)->entities[wk_slot_of(id)]->team ? WK_TO_OWNER : 0;
}

static void check_learnt(void *context, const wk_entity *entity, uint32_t frame, const wk_motion *motion) {
    const game *g = context;
    const past *truth = &g->history[frame % REMEMBERED * g->slots + wk_slot_of(entity->id)];
    assert_int_equal(entity->id.bits, truth->id.bits);
    assert_memory_equal(motion, &truth->motion, sizeof *motion);
}

static void want(game *g, size_t slot, bool wanted) {
    g->wanted[slot / 64] = (g->wanted[slot / 64] & ~(UINT64_C(1) << slot % 64)) | (uint64_t)wanted << slot % 64;
}

static void spawn(game *g, size_t slot) {
    wk_entity *entity = g->entities[slot] = wk_entity_new(wk_class_find(g->classes, "thing"));
    entity->id.bits = (uint32_t)slot | (++g->generation % 30000 + 1) << WK_SLOT_BITS;
    entity->origin = wk_vec((float)slot * 2, wk_rng_between(&g->rng, -99, 99), 0);
    want(g, slot, true);
    wk_timeline_capture(g->timeline, entity);
}

static game *start(uint64_t seed, size_t slots) {
    game *g = WK_NEW(game, 1);
    const wk_mod mod = {WK_ABI_VERSION, (const wk_class *const[]){&thing_class, nullptr}};
    *g = (game){.rng = {seed},
                .budget = SIZE_MAX,
                .slots = slots,
                .classes = wk_classes_build((const wk_mod *[]){&mod}, 1, nullptr),
                .entities = WK_NEW(wk_entity *, slots),
                .wanted = WK_NEW(uint64_t, WK_MAX_ENTITIES / 64),
                .history = slots <= 4096 ? WK_NEW(past, REMEMBERED * slots) : nullptr,
                .scratch = wk_feed_scratch_create()};
    g->timeline = wk_timeline_create(g->classes);
    g->feed = wk_feed_create(g->timeline, g->scratch);
    g->replica = wk_replica_create(g->classes);
    wk_replica_hook(g->replica, &(wk_replica_hooks){g, .learn = g->history ? check_learnt : nullptr});
    for (size_t slot = 0; slot < slots; slot++)
        spawn(g, slot);
    return g;
}

static void finish(game *g) {
    WK_EACH (left, g->post)
        wk_buffer_free(&left->bytes);
    WK_RELEASE(g->post);
    for (size_t slot = 0; slot < g->slots; slot++)
        free(g->entities[slot]);
    wk_replica_destroy(g->replica);
    wk_feed_destroy(g->feed);
    wk_feed_scratch_destroy(g->scratch);
    wk_timeline_destroy(g->timeline);
    wk_classes_destroy(g->classes);
    wk_strings_free(&g->strings);
    free(g->entities);
    free(g->wanted);
    free(g->history);
    free(g);
}

static void open_parcel(game *g, const parcel *arrived) {
    wk_reader bytes = wk_reader_of(arrived->bytes.data, arrived->bytes.size);
    wk_snapshot_header header;
    wk_acks acks;
    if (arrived->kind == ACKS) {
        wk_take_into(&bytes, &acks, sizeof acks);
        wk_feed_acknowledge(g->feed, acks);
    } else if (arrived->kind == RECEIPT) {
        wk_feed_receipt(g->feed, wk_take_u32(&bytes));
    } else {
        assert_int_not_equal(wk_replica_read(g->replica, bytes, &header), WK_PACKET_BROKEN);
        g->synced |= header.flags & WK_SNAPSHOT_SYNCED;
        acks = wk_replica_acks(g->replica);
        if (arrived->kind == RELIABLE)
            mail(g, RECEIPT, &header.frame, sizeof header.frame);
        else
            mail(g, ACKS, &acks, sizeof acks);
    }
}

static void send_snapshot(game *g) {
    for (size_t slot = 0; g->history && slot < g->slots; slot++) {
        const wk_entity *entity = g->entities[slot];
        g->history[g->timeline->frame % REMEMBERED * g->slots + slot] =
            entity ? (past){entity->id, wk_motion_of(entity->origin, entity->angles)} : (past){};
    }
    wk_timeline_seal(g->timeline);
    wk_feed_write(
        g->feed,
        &(wk_feed_request){g->wanted, {}, g->budget, PACKET_BYTES, nullptr, g, access_to, send_packet, g->congested});
}

static void carry_post(game *g) {
    size_t kept = 0;
    for (size_t i = 0; i < g->post.count; i++) {
        parcel next = g->post.items[i];
        if (next.due > g->timeline->frame) {
            g->post.items[kept++] = next;
            continue;
        }
        open_parcel(g, &next);
        wk_buffer_free(&next.bytes);
    }
    g->post.count = kept;
    wk_timeline_advance(g->timeline);
}

static void step(game *g, int frames) {
    for (; frames > 0; frames--) {
        send_snapshot(g);
        carry_post(g);
    }
}

static void change_details(game *g, wk_entity *entity) {
    thing *own = wk_data(entity, &thing_class);
    own->count += 3;
    own->secret = (int)wk_rng_next(&g->rng);
    own->level = (float)wk_rng_below(&g->rng, 100) / 4;
    entity->team ^= chance(g, 0.1f);
    entity->animtime = g->timeline->frame / 30.0;
    if (!chance(g, 0.2f))
        return;
    char *label = wk_format("%*u", chance(g, 0.02f) ? 5000 : 4, wk_rng_below(&g->rng, 1000));
    own->label = wk_intern(&g->strings, chance(g, 0.2f) ? "plain" : label);
    free(label);
}

static void churn(game *g) {
    for (size_t slot = 0; slot < g->slots; slot++) {
        wk_entity *entity = g->entities[slot];
        if (!entity) {
            if (chance(g, 0.3f))
                spawn(g, slot);
        } else if (chance(g, 0.01f)) {
            wk_timeline_remove(g->timeline, entity->id);
            free(entity);
            g->entities[slot] = nullptr;
        } else {
            if ((slot + g->timeline->frame / 50) % 3) {
                entity->angles.yaw += wk_rng_between(&g->rng, -9, 9);
                entity->origin =
                    wk_along(entity->origin, wk_axes_of(entity->angles).forward, chance(g, 0.01f) ? 9e3f : 9);
            }
            if (chance(g, 0.05f))
                change_details(g, entity);
            if (chance(g, 0.03f))
                want(g, slot, chance(g, 0.7f));
            wk_timeline_capture(g->timeline, entity);
        }
    }
}

static void assert_same(const wk_entity *copy, const wk_entity *entity) {
    assert_non_null(copy);
    const thing *own = wk_data(entity, &thing_class), *copied = wk_data(copy, &thing_class);
    assert_int_equal(copied->count, own->count);
    assert_int_equal(copied->secret, entity->team ? own->secret : 0);
    assert_true(copied->level == own->level && copy->animtime == entity->animtime);
    assert_string_equal(copied->label, own->label);
    assert_true(wk_distance(copy->origin, entity->origin) < 0.11f);
}

static void assert_converged(game *g) {
    size_t expected = 0, count;
    wk_replica_place(g->replica, INFINITY);
    for (size_t slot = 0; slot < g->slots; slot++) {
        if (g->entities[slot] && g->wanted[slot / 64] >> slot % 64 & 1) {
            assert_same(wk_replica_find(g->replica, g->entities[slot]->id), g->entities[slot]);
            expected++;
        }
    }
    wk_replica_entities(g->replica, &count);
    assert_int_equal(count, expected);
    assert_true(g->synced);
}

TEST(clients_converge_through_loss_repeats_reordering_and_churn) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        game *g = start(seed, 300);
        g->loss = (float)(seed % 4) * 0.15f;
        g->jitter = seed % 3 * 2;
        g->budget = seed % 5 ? SIZE_MAX : 900;
        for (int frame = 0; frame < 250; frame++) {
            churn(g);
            g->congested = seed % 7 < 3 && frame % 50 < 40;
            send_snapshot(g);
            // As a message that names an entity would.
            const wk_entity *named = g->entities[wk_rng_below(&g->rng, 300)];
            wk_buffer attached = {};
            wk_feed_attach(g->feed, named ? &named->id : nullptr, named != nullptr, &attached);
            if (attached.size)
                mail(g, RELIABLE, attached.data, attached.size);
            wk_buffer_free(&attached);
            carry_post(g);
        }
        step(g, 250);
        assert_converged(g);
        finish(g);
    }
}

TEST(what_does_not_change_costs_nothing) {
    game *g = start(1, 4000);
    step(g, 10);
    g->sent_bytes = 0;
    step(g, 100);
    assert_in_range(g->sent_bytes, 100, 100 * 12);
    assert_converged(g);
    finish(g);
}

TEST(a_message_brings_the_entity_that_it_names) {
    game *g = start(1, 10);
    g->loss = 1;
    want(g, 4, false);
    send_snapshot(g);
    wk_buffer attached = {};
    wk_feed_attach(g->feed, (wk_id[]){g->entities[7]->id, g->entities[4]->id, g->entities[7]->id}, 3, &attached);
    open_parcel(g, &(parcel){.kind = SNAPSHOT, .bytes = attached});
    assert_same(wk_replica_find(g->replica, g->entities[7]->id), g->entities[7]);
    assert_null(wk_replica_find(g->replica, g->entities[4]->id));
    wk_buffer_free(&attached);
    finish(g);
}

TEST(under_a_budget_near_things_come_first_and_far_ones_still_come) {
    game *g = start(1, 4000);
    step(g, 10);
    g->budget = 600;
    g->sent_bytes = 0;
    float lag[2] = {};
    for (int frame = 1; frame <= 400; frame++) {
        for (size_t slot = 0; slot < g->slots; slot++) {
            g->entities[slot]->origin.z = (float)frame;
            wk_timeline_capture(g->timeline, g->entities[slot]);
        }
        step(g, 1);
        wk_replica_place(g->replica, INFINITY);
        for (size_t far = 0; far < 2; far++)
            lag[far] += ((float)frame - wk_replica_find(g->replica, g->entities[far * 3999]->id)->origin.z) / 400;
    }
    assert_true(lag[0] < lag[1] / 5);
    assert_in_range(g->sent_bytes, 400 * 300, 400 * 800);
    for (size_t slot = 0; slot < g->slots; slot++)
        assert_true(wk_replica_find(g->replica, g->entities[slot]->id)->origin.z > 200);
    finish(g);
}

TEST(an_entity_that_is_updated_seldom_does_not_jump) {
    game *g = start(1, 1000);
    step(g, 10);
    g->budget = 900;
    float shown = 0;
    for (int frame = 1; frame <= 200; frame++) {
        for (size_t slot = 0; slot < g->slots; slot++) {
            g->entities[slot]->origin.z = (float)frame;
            wk_timeline_capture(g->timeline, g->entities[slot]);
        }
        step(g, 1);
        wk_replica_place(g->replica, g->timeline->frame - 2.25);
        const float next = wk_replica_find(g->replica, g->entities[999]->id)->origin.z;
        assert_true(next >= shown && next - shown < 2.1f);
        shown = next;
    }
    assert_in_range(shown, 170, 196);
    finish(g);
}

TEST(long_strings_wait_for_a_congested_link_and_then_take_turns) {
    game *g = start(1, 20);
    for (int frame = 0; frame < 60; frame++) {
        char *label = wk_format("%-100000d", frame);
        for (size_t slot = 0; slot < g->slots; slot++) {
            ((thing *)g->entities[slot]->data)->label = wk_intern(&g->strings, label);
            wk_timeline_capture(g->timeline, g->entities[slot]);
        }
        free(label);
        g->congested = frame < 30;
        g->sent_bytes = 0;
        step(g, 1);
        assert_in_range(g->sent_bytes, 1, g->congested ? 20 : 101000);
    }
    for (size_t slot = 0; slot < g->slots; slot++)
        assert_non_null(wk_replica_find(g->replica, g->entities[slot]->id));
    step(g, 30);
    assert_converged(g);
    finish(g);
}

TEST(a_full_world_arrives) {
    game *g = start(1, WK_MAX_ENTITIES);
    for (int frame = 0; frame < 100 && !g->synced; frame++)
        step(g, 1);
    assert_converged(g);
    finish(g);
}

TEST(sequence_numbers_wrap) {
    game *g = start(1, 3);
    g->loss = 0.1f;
    for (int frame = 0; frame < 70000; frame++) {
        churn(g);
        step(g, 1);
    }
    step(g, 200);
    assert_converged(g);
    const wk_feed_counts counts = wk_feed_count(g->feed);
    assert_in_range(counts.lost, 5000, 9000);
    finish(g);
}

TEST(moments_between_snapshots_are_interpolated_but_teleports_are_not) {
    game *g = start(1, 1);
    wk_entity *entity = g->entities[0];
    const float places[] = {0, 10, 20, 30, 5000};
    for (size_t i = 0; i < WK_COUNT(places); i++) {
        g->loss = i == 2;
        entity->origin.x = places[i];
        entity->angles.yaw = i ? 10 : 350;
        wk_timeline_capture(g->timeline, entity);
        step(g, 1);
    }
    const wk_entity *copy = wk_replica_find(g->replica, entity->id);
    const float expected[][2] = {{-9, 0}, {1.5f, 5}, {3, 20}, {3.5f, 25}, {4.9f, 30}, {5, 5000}, {99, 5000}};
    for (size_t i = 0; i < WK_COUNT(expected); i++) {
        wk_replica_place(g->replica, expected[i][0]);
        assert_float_equal(copy->origin.x, expected[i][1], 0.01);
    }
    wk_replica_place(g->replica, 1.5);
    assert_float_equal(wk_turn(copy->angles.yaw, 0), 0, 0.2);
    finish(g);
}

RUN_TESTS(cmocka_unit_test(clients_converge_through_loss_repeats_reordering_and_churn),
          cmocka_unit_test(what_does_not_change_costs_nothing),
          cmocka_unit_test(a_message_brings_the_entity_that_it_names),
          cmocka_unit_test(under_a_budget_near_things_come_first_and_far_ones_still_come),
          cmocka_unit_test(an_entity_that_is_updated_seldom_does_not_jump), cmocka_unit_test(a_full_world_arrives),
          cmocka_unit_test(sequence_numbers_wrap),
          cmocka_unit_test(long_strings_wait_for_a_congested_link_and_then_take_turns),
          cmocka_unit_test(moments_between_snapshots_are_interpolated_but_teleports_are_not))
