/*
 * A job that is killed while it commits leaves its log half-written, and the old pages in a
 * journal. SQLite would put them back by writing to the log; this does so in a copy in memory.
 * The format is in section 3 of https://www.sqlite.org/fileformat.html.
 */
#ifndef COMMON_LOGPYLE_JOURNAL_H
#define COMMON_LOGPYLE_JOURNAL_H

#include "common/base/buffer.h"

/* As in SQLite, the journal ends where it stops making sense. The image never grows. */
void journal_roll_back(struct buffer *image, struct text journal);

#endif
