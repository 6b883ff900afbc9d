/*
 * The lines of likwid-perfctr -t:
 *
 *	# HWThreads: 0|1
 *	# GID|MetricsCount|CpuCount|Total runtime [s]|CPI|Energy [J]     one for each group
 *	1 2 2 0.50109 0.79 0.81 12.5 0      group, series, threads, time, and then the values
 *
 * The headers go to standard output and the rows to standard error, so either may be missing.
 */
#ifndef LIKWID2TSV_TIMELINE_H
#define LIKWID2TSV_TIMELINE_H

#include "filters/counters/likwid2tsv/grid.h"

struct timeline_group {
	enum kind kind;
	struct series_list series;
	struct buffer words; /* titles that blanks part, until a row tells how many they are */
};

/* A zeroed timeline has no headers. */
struct timeline {
	struct dictionary places;
	struct timeline_group *groups;
	size_t group_count, group_capacity;
	bool is_nameless; /* it has rows but no headers, so its names are made up */
	size_t row_count;
	double seconds; /* of the last row */

	struct cells fields;
};

enum timeline_line {
	TIMELINE_FOREIGN,
	TIMELINE_THREADS, /* the first header, with which a run begins */
	TIMELINE_NAMES,
	TIMELINE_ROW,
	TIMELINE_RESTART, /* a row whose time goes back */
};

/* For a line that starts with #. */
enum timeline_line timeline_take_header(struct timeline *timeline, struct text line);

/*
 * Sets `sheet` and `group`, which point into padded `line`. A row that does not fit the headers
 * fails the input. With no headers, a line is a row only if `may_be_nameless`.
 */
enum timeline_line timeline_take_row(struct timeline *timeline, struct text line,
                                     bool may_be_nameless, struct input *input, struct sheet *sheet,
                                     struct text *group);

/* Leaves it with no headers. */
void timeline_free(struct timeline *timeline);

#endif
