// Half-Life studio models, version 10: what their mesh and animation readers share.
#pragma once

#include "convert/import.h"
#include "convert/record.h"

/// One file of a model, whose header is known to be there.
typedef struct {
    const uint8_t *header;
    wk_reader file;
} wk_mdl_file;

/// Returns the array whose count and offset are at `field` of a record, with a count of 0 if it is not all there.
const uint8_t *wk_mdl_array(wk_reader *file, const uint8_t *field, size_t size, uint32_t *count);
/// Reads the file beside the model whose name is the model's with a suffix, such as "T" or "01".
bool wk_mdl_read_companion(wk_import *import, const char *suffix, wk_source *source);
/// Adds the bones and sequences. The rest pose is the start of the first sequence, which is what games show.
bool wk_mdl_read_skeleton(wk_import *import, wk_mdl_file *model);
