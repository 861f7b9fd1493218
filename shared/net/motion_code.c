// An error travels as its bit length, Huffman coded, then its sign and lower bits as they are. The first symbol, the
// head, holds yaw's length and whether z has an error, or else says that pitch and roll come before the real head.
// While they keep changing, that goes without saying.
#include "net/motion_model.h"

enum { YAW_SIZES = 11, TILT_SYMBOL = 2 * YAW_SIZES, LANES = 16 };

// A canonical code.
typedef struct {
    uint16_t limits[LANES];                // The first pattern that is longer than N + 1 bits.
    int16_t offsets[WK_MOTION_MAX_LENGTH]; // From a code of N + 1 bits to its place in `sorted`.
    uint8_t sorted[WK_MOTION_SYMBOLS];
    uint8_t lengths[WK_MOTION_SYMBOLS];
    uint16_t codes[WK_MOTION_SYMBOLS];
} code_table;

struct wk_motion_coder {
    code_table tables[WK_MOTION_CONTEXTS];
};

static void build_table(code_table *table, const char *letters) {
    unsigned code = 0, place = 0;
    memset(table->limits, 0xff, sizeof table->limits);
    for (int length = 1; length <= WK_MOTION_MAX_LENGTH; length++, code *= 2) {
        table->offsets[length - 1] = (int16_t)((int)place - (int)code);
        for (int symbol = 0; symbol < WK_MOTION_SYMBOLS; symbol++) {
            if (letters[symbol] - 'a' + 1 != length)
                continue;
            table->sorted[place++] = (uint8_t)symbol;
            table->lengths[symbol] = (uint8_t)length;
            table->codes[symbol] = (uint16_t)code++;
        }
        table->limits[length - 1] = (uint16_t)(code << (WK_MOTION_MAX_LENGTH - length));
    }
}

wk_motion_coder *wk_motion_coder_create(void) {
    wk_motion_coder *coder = WK_NEW(wk_motion_coder, 1);
    for (int context = 0; context < WK_MOTION_CONTEXTS; context++)
        build_table(&coder->tables[context], wk_motion_lengths[context]);
    return coder;
}

static inline wk_motion_token token_of(unsigned context, int32_t error) {
    const uint32_t magnitude = error < 0 ? 0u - (uint32_t)error : (uint32_t)error;
    const unsigned size = wk_bit_length(magnitude);
    // The sign takes the place of the top bit, which is always set.
    const uint32_t top = (uint32_t)(UINT64_C(1) << size >> 1);
    return (wk_motion_token){(uint16_t)context, (uint8_t)size, (uint8_t)size, error < 0 ? magnitude : magnitude ^ top};
}

static inline int32_t error_in(const wk_motion *motion, const wk_motion *base, int axis, int32_t step) {
    return (int32_t)((uint32_t)motion->position[axis] - (uint32_t)base->position[axis] - (uint32_t)step);
}

typedef struct {
    wk_motion_token *tokens;
    uint64_t bits;
    unsigned length;
} output;

// Inlined, the tokens never leave the registers.
[[gnu::always_inline]] static inline void emit(wk_motion_token token, const wk_motion_coder *coder, output *to) {
    if (to->tokens) {
        to->tokens[to->length++] = token;
        return;
    }
    const code_table *table = &coder->tables[token.context];
    const unsigned added = table->lengths[token.symbol] + token.extra_count;
    to->bits = to->bits << added | (uint64_t)table->codes[token.symbol] << token.extra_count | token.extra;
    to->length += added;
}

// Gives tokens if there is a place for them, and else bits. Their count is 0 if the motion is too far from the
// prediction.
[[gnu::always_inline]] static inline output describe(const wk_motion_coder *coder, const wk_baselines *from,
                                                     const wk_motion *motion, wk_motion_token *tokens) {
    const wk_expectation expected = wk_expect(from);
    const wk_motion *base = from->states[0];
    output out = {tokens};
    const bool tilting = wk_is_tilting(from), tilted = tilting || (motion->angles ^ base->angles) >> 10;
    if (tilted && !tilting)
        emit((wk_motion_token){.context = (uint16_t)wk_head_context(&expected), .symbol = TILT_SYMBOL}, coder, &out);
    for (int shift = 10; tilted && shift <= 20; shift += 10)
        emit(
            token_of(wk_tilt_context(&expected), wk_angle_step(wk_expected_tilt(from, shift), motion->angles >> shift)),
            coder, &out);
    int32_t step[2];
    wk_expected_step(&expected, wk_angle_step(base->angles, motion->angles), step);
    wk_motion_token head =
        token_of(wk_head_context(&expected), wk_angle_step(base->angles + (uint32_t)expected.turn, motion->angles));
    const wk_motion_token x = token_of(wk_x_context(&expected, head.symbol), error_in(motion, base, 0, step[0]));
    const wk_motion_token y = token_of(wk_y_context(&expected, x.symbol), error_in(motion, base, 1, step[1]));
    const wk_motion_token z =
        token_of(wk_z_context(&expected, x.symbol, y.symbol), error_in(motion, base, 2, expected.rise));
    if (WK_MAX(x.symbol, WK_MAX(y.symbol, z.symbol)) >= WK_MOTION_SYMBOLS)
        return (output){};
    head.symbol += z.symbol ? YAW_SIZES : 0;
    emit(head, coder, &out);
    emit(x, coder, &out);
    emit(y, coder, &out);
    if (z.symbol)
        emit(z, coder, &out);
    return out;
}

int wk_motion_tokens(const wk_baselines *from, const wk_motion *motion, wk_motion_token tokens[WK_MOTION_MAX_TOKENS]) {
    return (int)describe(nullptr, from, motion, tokens).length;
}

unsigned wk_motion_encode(const wk_motion_coder *coder, const wk_baselines *from, const wk_motion *motion,
                          uint64_t *code) {
    const output out = describe(coder, from, motion, nullptr);
    *code = out.bits;
    return out.length <= WK_MAX_BITS ? out.length : 0;
}

// The codes are complete, so any bits give a symbol.
static inline unsigned take_symbol(const wk_motion_coder *coder, unsigned context, wk_bit_reader *reader) {
    const code_table *table = &coder->tables[context];
    const uint16_t pattern = (uint16_t)wk_peek_bits(reader, WK_MOTION_MAX_LENGTH);
    uint16_t shorter = 0;
    for (int i = 0; i < LANES; i++)
        shorter += pattern >= table->limits[i];
    reader->position += shorter + 1u;
    return table->sorted[(pattern >> (WK_MOTION_MAX_LENGTH - 1 - shorter)) + table->offsets[shorter]];
}

static inline uint32_t take_error(wk_bit_reader *reader, unsigned size) {
    const uint32_t bits = (uint32_t)wk_take_bits(reader, size), top = 1u << size >> 1;
    return bits & top ? 0u - bits : bits | top;
}

wk_motion wk_motion_decode(const wk_motion_coder *coder, const wk_baselines *from, wk_bit_reader *reader) {
    const wk_expectation expected = wk_expect(from);
    const wk_motion *base = from->states[0];
    uint32_t pitch = base->angles >> 10, roll = base->angles >> 20;
    unsigned head = wk_is_tilting(from) ? TILT_SYMBOL : take_symbol(coder, wk_head_context(&expected), reader);
    if (head == TILT_SYMBOL) {
        pitch = wk_expected_tilt(from, 10) + take_error(reader, take_symbol(coder, wk_tilt_context(&expected), reader));
        roll = wk_expected_tilt(from, 20) + take_error(reader, take_symbol(coder, wk_tilt_context(&expected), reader));
        head = take_symbol(coder, wk_head_context(&expected), reader);
    }
    const unsigned yaw_size = head % YAW_SIZES;
    const uint32_t yaw = base->angles + (uint32_t)expected.turn + take_error(reader, yaw_size);
    int32_t step[2];
    wk_expected_step(&expected, wk_angle_step(base->angles, yaw), step);
    const unsigned x_size = take_symbol(coder, wk_x_context(&expected, yaw_size), reader);
    const uint32_t x = (uint32_t)base->position[0] + (uint32_t)step[0] + take_error(reader, x_size);
    const unsigned y_size = take_symbol(coder, wk_y_context(&expected, x_size), reader);
    const uint32_t y = (uint32_t)base->position[1] + (uint32_t)step[1] + take_error(reader, y_size);
    uint32_t z = (uint32_t)base->position[2] + (uint32_t)expected.rise;
    if (head >= YAW_SIZES)
        z += take_error(reader, take_symbol(coder, wk_z_context(&expected, x_size, y_size), reader));
    return (wk_motion){{(int32_t)x, (int32_t)y, (int32_t)z}, (yaw & 1023) | (pitch & 1023) << 10 | (roll & 1023) << 20};
}
