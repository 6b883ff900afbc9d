/* JSON is YAML but for its surrogate pairs. This rewrites them while the input may be JSON. */
#ifndef YAML2TSV_JSON_TEXT_H
#define YAML2TSV_JSON_TEXT_H

#include "common/base/buffer.h"

enum json_guess { JSON_UNDECIDED, JSON_SO_FAR, JSON_RULED_OUT };

/*
 * Adds the input's next line to `out`, and brings the guess up to date. In JSON, a character that
 * is escaped as a surrogate pair, which libyaml refuses, is spelled as YAML does it.
 */
void json_text_add_line(enum json_guess *guess, struct text line, struct buffer *out);

#endif
