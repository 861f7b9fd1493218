/// The classes and messages of a game, with inheritance resolved. Servers build the table from their mods and clients
/// read it from the server, so both hold the same `wk_entity`.
#pragma once

#include "base/error.h"
#include "entity/fields.h"

#define WK_SLOT_BITS 17
#define WK_MAX_ENTITIES (1 << WK_SLOT_BITS)
#define WK_MAX_CLASSES 4096
#define WK_MAX_MESSAGES 4096
/// In one class, with the built-in ones, or in one message.
#define WK_MAX_FIELDS 256

/// A field flag for built-in fields: maps can set it on any class, even where the FGD does not offer it.
#define WK_COMMON_KEY (1u << 16)

/// The index of an entity in arrays. A slot is reused with another generation, and only a change of map does so in the
/// tick that frees it.
static inline uint32_t wk_slot_of(wk_id id) {
    return id.bits & (WK_MAX_ENTITIES - 1);
}

/// What `entity->cls` points at.
typedef struct wk_class_info {
    /// Its `fields` are the built-in ones, in the same order in every class, then inherited ones, then its own, with
    /// offsets from the start of the entity. A client has only the built-in and replicated ones, and no callbacks.
    wk_class cls;
    size_t index;
    size_t field_count;
    const wk_field *const *net_fields; ///< Those with WK_NET: the same list on both sides
    size_t net_field_count;
    const struct wk_class_info *base;
    const wk_class *declaration; ///< nullptr on clients
    size_t data_offset;          ///< Of this class's own struct
    size_t entity_size;          ///< An entity is one block: wk_entity, then each class's struct
    const wk_entity *defaults;
} wk_class_info;

typedef struct {
    /// A client's fields are laid out as a C struct with those members in that order would be.
    wk_message message;
    size_t index;
    const wk_class_info *owner; ///< The first class that lists it
    const void *defaults;
    const wk_message *declaration;
} wk_message_info;

typedef struct wk_classes wk_classes;

static inline const wk_class_info *wk_info_of(const wk_entity *entity) {
    return (const wk_class_info *)entity->cls;
}

/// The rows for the members of wk_entity; `wk_builtin_count` of them, then a nameless one.
extern const wk_field wk_builtin_fields[];
extern const size_t wk_builtin_count;

/// A later class replaces an earlier one of the same name. The mods must outlive the table.
/// Returns nullptr, naming the class and field, if a declaration is wrong.
wk_classes *wk_classes_build(const wk_mod *const *mods, size_t count, wk_error *err);
/// Appends what clients need.
void wk_classes_write(const wk_classes *classes, wk_buffer *buffer);
/// Reads untrusted bytes; nullptr if they are wrong.
wk_classes *wk_classes_read(wk_reader *reader, wk_error *err);
void wk_classes_destroy(wk_classes *classes);

size_t wk_class_count(const wk_classes *classes);
/// nullptr past the last. Replaced classes are listed too; `wk_class_find` gives the one in use.
const wk_class_info *wk_class_at(const wk_classes *classes, size_t index);
/// Ignores case. nullptr if absent.
const wk_class_info *wk_class_find(const wk_classes *classes, const char *name);
/// Whether the class has this name or extends one that has.
bool wk_class_is(const wk_class_info *info, const char *name);

size_t wk_message_count(const wk_classes *classes);
/// nullptr past the last.
const wk_message_info *wk_message_at(const wk_classes *classes, size_t index);
/// nullptr if absent.
const wk_message_info *wk_message_find(const wk_classes *classes, const char *name);

/// The class, or the nearest that it extends, that lists the message. nullptr if none does.
const wk_class_info *wk_class_taking(const wk_class_info *info, const wk_message_info *message);

/// Gives `entity_size` bytes the class's defaults, whose strings belong to the table.
void wk_entity_init(wk_entity *entity, const wk_class_info *info);
/// The same on the heap; release with free().
wk_entity *wk_entity_new(const wk_class_info *info) __attribute__((returns_nonnull));
/// Marks the strings that the entity holds, ahead of `wk_strings_sweep`.
void wk_entity_mark_strings(const wk_entity *entity, wk_strings *strings);
