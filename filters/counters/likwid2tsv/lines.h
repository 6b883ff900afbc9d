/* The lines of one rank at a time, less the empty ones. */
#ifndef LIKWID2TSV_LINES_H
#define LIKWID2TSV_LINES_H

#include "common/extract/rank_streams.h"

/* Set `streams.whole` and zero the rest. */
struct lines {
	struct rank_streams streams;
	struct input *input; /* from rank_streams_next() */
	struct text text;    /* trimmed, and valid until the next line is read */
	bool is_unread;      /* set it to stay on the current line once */
};

/* False at the end of the stream, or on failure. */
static inline bool lines_next(struct lines *lines)
{
	if (lines->is_unread) {
		lines->is_unread = false;
		return !lines->input->failure;
	}
	while (rank_streams_line(&lines->streams, &lines->text))
		if ((lines->text = text_trim(lines->text)).size > 0)
			return true;
	return false;
}

#endif
