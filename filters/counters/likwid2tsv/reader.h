/* Finds likwid's tables and timelines amid other text, and reads them a sheet at a time. */
#ifndef LIKWID2TSV_READER_H
#define LIKWID2TSV_READER_H

#include "filters/counters/likwid2tsv/block.h"
#include "filters/counters/likwid2tsv/lines.h"
#include "filters/counters/likwid2tsv/readings.h"
#include "filters/counters/likwid2tsv/timeline.h"

/* What must still come for the output to be whole. */
enum due { DUE_NONE, DUE_RESULTS, DUE_EVENTS, DUE_METRICS, DUE_ROWS };

/* What the lines so far say of the next. It starts afresh for each rank. */
struct outlook {
	enum due due;
	size_t due_line;
	size_t since_banner;     /* lines, while it may yet be a block's own; else 0 */
	size_t region_line;      /* `count` at likwid-mpirun's last "Region: NAME" */
	size_t count;            /* of the lines looked at */
	uint64_t announced_rows; /* of the CSV table that is due, or 0 */
	unsigned tables;         /* a bit for each kind that the block has had */
	bool has_heading;        /* which no table has followed yet */
	bool follows_likwid;     /* the last line was a table's or a timeline's */
};

/* Set `lines.streams.whole` and `forgives_cuts`, and zero the rest. */
struct reader {
	struct lines lines;
	bool forgives_cuts; /* a table that is cut gives its whole rows */

	/* What reader_next() has found, valid until the next call. */
	struct sheet sheet;
	struct block block;
	bool begins_run;

	struct outlook outlook;
	struct buffer heading, region;
	struct grid grid;
	struct cells cells;
	struct readings readings;
	struct timeline timeline;

	size_t sheets;
	bool has_bare_headers, may_be_cut;
};

/* Call it until it is false. An input with no sheet at all is a failure. */
bool reader_next(struct reader *reader);

void reader_free(struct reader *reader);

#endif
