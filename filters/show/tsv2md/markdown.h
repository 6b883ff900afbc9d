/* Text for a cell of a table in GitHub's Markdown. */
#ifndef TSV2MD_MARKDOWN_H
#define TSV2MD_MARKDOWN_H

#include "common/base/buffer.h"

/* Appends `text` so that it renders as itself. What cannot be markup is left bare, to read well. */
void markdown_escape(struct buffer *out, struct text text);

/* How many of a terminal's columns it takes, whatever the user's locale. */
size_t markdown_width(struct text text);

#endif
