/* How to write a cell so that YAML 1.1 and 1.2 both load it as what it is. */
#ifndef TSV2YAML_SCALAR_H
#define TSV2YAML_SCALAR_H

#include "common/base/buffer.h"

/* If `text` is a number, replaces `spelling` with the form that both versions read as that. */
bool scalar_spell_number(struct text text, struct buffer *spelling);

/* Whether a loader might retype the text, or act on it, or the versions disagree on its lines. */
bool scalar_needs_quotes(struct text text);

#endif
