/// An entity's replicated fields other than origin and angles, as they travel: strings as text, and all the others
/// as quantised 32-bit words.
#pragma once

#include "entity/classes.h"
#include "net/motion.h"

#define WK_MAX_WORDS (3 * WK_MAX_FIELDS)
#define WK_PRIVATE_FIELD (WK_TO_OWNER | WK_TO_TEAM)

typedef struct {
    const wk_field *field;
    size_t first_word, word_count;
} wk_word_field;

/// Eight bytes of an entity, of which those under `mask` belong to details.
typedef struct {
    size_t offset;
    uint64_t mask;
} wk_watched_bytes;

/// How one class's details are laid out.
typedef struct {
    const wk_class_info *info;
    WK_ARRAY(wk_word_field) numbers;
    WK_ARRAY(const wk_field *) texts;
    WK_ARRAY(wk_watched_bytes) watched;
    size_t word_count;
    uint32_t *defaults;
    bool has_private;
} wk_layout;

/// One for each class, by its index, then an empty one.
wk_layout *wk_layouts_create(const wk_classes *classes);
/// The classes may be gone by now.
void wk_layouts_destroy(wk_layout *layouts);

void wk_details_quantise(const wk_layout *layout, const wk_entity *entity, uint32_t *words);
/// Sets one field from the entity's words.
void wk_details_restore(const wk_word_field *number, const uint32_t *words, wk_entity *entity);

/// What words are coded against: those that differ from `base` are sent.
typedef struct {
    size_t count;
    const uint32_t *base;
    const uint32_t *earlier; ///< The baseline before `base`, to extrapolate from; `base` if there is none.
    wk_ages ages;
} wk_word_baselines;

void wk_put_words(wk_bit_writer *writer, const wk_word_baselines *from, const uint32_t *words);
/// False if the bits name a word that there is not.
bool wk_take_words(wk_bit_reader *reader, const wk_word_baselines *from, uint32_t *words);

/// The words that an entity has had in the last WK_HISTORY snapshots. Zeroed is empty; free `rows` when done.
typedef struct {
    uint32_t *rows; ///< Each is a frame, then the words from that frame on.
    uint32_t count, capacity;
} wk_versions;

/// `frame` is no older than any before it.
void wk_versions_set(wk_versions *versions, size_t word_count, uint32_t frame, const uint32_t *words);
/// The words as of that frame, or the oldest. There must be some.
const uint32_t *wk_versions_at(const wk_versions *versions, size_t word_count, uint32_t frame);
/// The baselines that `ages` name, or the class's defaults if that is 0.
wk_word_baselines wk_versions_baselines(const wk_versions *versions, const wk_layout *layout, uint32_t frame,
                                        wk_ages ages);
