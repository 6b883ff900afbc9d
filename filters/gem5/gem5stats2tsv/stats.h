/* Reads gem5's stats.txt, from M5 of 2006 to today, as a series of events. */
#ifndef GEM5STATS2TSV_STATS_H
#define GEM5STATS2TSV_STATS_H

#include "common/io/input.h"
#include "filters/gem5/gem5stats2tsv/plain.h"

enum stats_event {
	STATS_BEGIN, /* of a dump; `message` is set. One that was open is abandoned. */
	STATS_STAT,  /* `stat` is set, and it is the catalog's `last` */
	STATS_PLAIN, /* `readings` is set */
	STATS_END,   /* of the dump */
	STATS_DONE,  /* the input has ended, or failed */
};

/* Set the first four fields and zero the rest. What an event sets is valid until the next. */
struct stats_reader {
	struct input *input;
	struct catalog *catalog;
	bool forgives_cuts;     /* a dump that another interrupts is only warned of */
	bool keeps_percentages; /* so there is no STATS_PLAIN */

	struct stat_line stat;
	struct readings readings;
	struct text message;

	struct text block;          /* the lines that are still to be read, of those lent */
	size_t dumps, dump_line;    /* dump_line is 0 between dumps */
	bool has_preamble;          /* text has come outside any dump */
	size_t stray_line;          /* the first since the last dump that looked like a stat */
	struct buffer name;         /* of a cell or an indented row */
	struct buffer distribution; /* between start_dist and end_dist, its name */

	/* The last one-line histogram that was announced. */
	struct buffer histogram;
	struct number bucket_size, min_bucket, max_bucket;

	/* The bar row in progress. */
	bool in_bars;
	struct text bar_name, bars;
	size_t bar_index;
};

enum stats_event stats_next(struct stats_reader *reader);
void stats_free(struct stats_reader *reader);

#endif
