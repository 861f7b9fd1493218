// Prints shared/net/motion_tables.c, trained on the movement traces that are its arguments. A trace has a line
// `tick id x y z yaw` for every entity in every tick, in that order. Each trace counts as much as its symbols do.
#include "base/files.h"
#include "base/random.h"
#include "base/text.h"
#include "net/motion.h"

#include <stdio.h>

typedef struct {
    WK_ARRAY(wk_motion) motions;
    size_t entities;
} trace;

typedef double symbol_counts[WK_MOTION_SYMBOLS];

static bool read_trace(const char *path, trace *result, wk_error *err) {
    wk_buffer text = {};
    const bool read = wk_read_text(path, (size_t)1 << 30, &text, err);
    const char *cursor = wk_buffer_text(&text);
    double row[6];
    for (int column = 0; wk_scan_number(&cursor, &row[column]); column = (column + 1) % 6) {
        if (column < 5)
            continue;
        result->entities = WK_MAX(result->entities, (size_t)row[1] + 1);
        WK_PUSH(result->motions,
                wk_motion_of(wk_vec((float)row[2], (float)row[3], (float)row[4]), (wk_angles){.yaw = (float)row[5]}));
    }
    wk_buffer_free(&text);
    return read && (result->entities || wk_fail(err, WK_IN_FILE(path), "not a trace"));
}

// Counts the symbols that a client `lag` snapshots behind would be sent. Returns the present tables' bits an entity.
static double count_symbols(const trace *played, unsigned lag, float loss, double weight, symbol_counts *counts) {
    const size_t stride = played->entities, ticks = played->motions.count / stride;
    wk_rng rng = {lag};
    uint32_t arrived = 0;
    double bits = 0;
    for (size_t tick = 0; tick < ticks; tick++) {
        arrived = arrived << 1 | (wk_rng_between(&rng, 0, 1) >= loss);
        const wk_ages ages = wk_ages_of(arrived >> lag << lag);
        for (size_t i = tick * stride; ages && i < (tick + 1) * stride; i++) {
            const wk_motion *now = &played->motions.items[i];
            const wk_baselines from = {
                ages, {now - wk_age(ages, 0) * stride, now - wk_age(ages, 1) * stride, now - wk_age(ages, 2) * stride}};
            wk_motion_token tokens[WK_MOTION_MAX_TOKENS];
            const int count = memcmp(now, from.states[0], sizeof *now) ? wk_motion_tokens(&from, now, tokens) : 0;
            for (const wk_motion_token *token = tokens; token < tokens + count; token++) {
                counts[token->context][token->symbol] += weight;
                bits += wk_motion_lengths[token->context][token->symbol] - 'a' + 1 + token->extra_count;
            }
        }
    }
    return bits / (double)played->motions.count;
}

// Huffman's algorithm. Returns the longest length.
static int find_lengths(const double *counts, double floor, char *letters) {
    double weights[WK_MOTION_SYMBOLS];
    int trees[WK_MOTION_SYMBOLS], longest = 0;
    for (int i = 0; i < WK_MOTION_SYMBOLS; i++) {
        // Where nothing was seen, small errors are taken to be likelier than large ones.
        weights[i] = WK_MAX(counts[i], floor) + 4.0 / (4 + i * i);
        trees[i] = i;
        letters[i] = 'a' - 1;
    }
    for (int merge = 1; merge < WK_MOTION_SYMBOLS; merge++) {
        int first = 0, second = 1;
        for (int i = 1; i < WK_MOTION_SYMBOLS; i++) {
            second = weights[i] < weights[first] ? first : weights[i] < weights[second] ? i : second;
            first = weights[i] < weights[first] ? i : first;
        }
        weights[first] += weights[second];
        weights[second] = INFINITY;
        for (int i = 0; i < WK_MOTION_SYMBOLS; i++) {
            trees[i] = trees[i] == second ? first : trees[i];
            letters[i] = (char)(letters[i] + (trees[i] == first));
            longest = WK_MAX(longest, letters[i] - 'a' + 1);
        }
    }
    return longest;
}

static void print_tables(symbol_counts *counts) {
    puts("// Written by train_motion: see docs/network.md.\n#include \"net/motion.h\"\n\n// clang-format off\n"
         "const char wk_motion_lengths[WK_MOTION_CONTEXTS][WK_MOTION_SYMBOLS + 1] = {");
    for (int context = 0; context < WK_MOTION_CONTEXTS; context++) {
        double total = 0;
        for (int i = 0; i < WK_MOTION_SYMBOLS; i++)
            total += counts[context][i];
        // The floor keeps motion that no trace had from costing much, and rises until the code is short enough.
        char letters[WK_MOTION_SYMBOLS + 1] = "";
        double floor = total / 2048 + 0.01;
        while (find_lengths(counts[context], floor, letters) > WK_MOTION_MAX_LENGTH)
            floor *= 1.25;
        printf("%s\"%s\",%s", context % 4 ? " " : "    ", letters, context % 4 == 3 ? "\n" : "");
    }
    puts("};\n// clang-format on");
}

int main(int argc, char **argv) {
    symbol_counts *counts = WK_NEW(symbol_counts, WK_MOTION_CONTEXTS);
    wk_error err;
    bool ok = argc > 1 || wk_fail(&err, WK_NOWHERE, "usage: train_motion TRACE... > motion_tables.c");
    for (int i = 1; ok && i < argc; i++) {
        trace played = {};
        ok = read_trace(argv[i], &played, &err);
        for (unsigned lag = 1; ok && lag <= 7; lag += lag < 5 ? 1 : 2) {
            fprintf(stderr, "%s, lag %u: %.2f bits before training\n", argv[i], lag,
                    count_symbols(&played, lag, 0, 1, counts));
            count_symbols(&played, lag, 0.2f, 0.1, counts);
        }
        WK_RELEASE(played.motions);
    }
    if (ok)
        print_tables(counts);
    else
        wk_note_error(nullptr, WK_ERROR, &err);
    free(counts);
    return !ok;
}
