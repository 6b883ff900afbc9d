/* What stands around the items of a page: its style, and the script that sorts its tables. */
#ifndef TSV2HTML_FRAME_H
#define TSV2HTML_FRAME_H

#include "common/base/buffer.h"

/* `title` may be NULL. */
void frame_begin(struct buffer *page, const char *title);
void frame_end(struct buffer *page);

#endif
