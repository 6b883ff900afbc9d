/* Finds the reports in pat_report's output or a job log, and reads them one at a time. */
#ifndef PAT2TSV_READER_H
#define PAT2TSV_READER_H

#include "filters/craypat/pat2tsv/lines.h"
#include "filters/craypat/pat2tsv/transcript.h"

/* Set `lines.streams.whole` and the two choices, and zero the rest. */
struct reader {
	struct lines lines;
	bool strict;        /* even a plainly foreign line in a table is a failure */
	bool forgives_cuts; /* a torn row, or an interrupted table, is only warned of */

	size_t reports;
	bool stream_has_more;
	bool is_craypat;       /* there has been a line with the version */
	struct buffer version; /* the line that opens the next report, if it has been met */
	struct buffer title;

	/* The current report. */
	bool has_header;
	uint64_t last_table; /* 0 before the first */
	bool awaits_table;   /* its notes have been seen */
	bool is_over;        /* all that we take from it has come */
};

/*
 * Replaces the transcript with the next report; false when there is none. An input with no report
 * at all is a failure. If this is true and `lines.input` is `cut`, the transcript has the whole
 * lines so far. Call it until it is false.
 */
bool reader_next(struct reader *reader, struct transcript *transcript);

void reader_free(struct reader *reader);

#endif
