/*
 * One line of perf stat, cut into its parts. There is a parser for each form; none keeps state or
 * reads a number. They take padded text, and the parts point into it.
 */
#ifndef PERFSTAT2TSV_LINE_H
#define PERFSTAT2TSV_LINE_H

#include "common/base/text.h"

enum line_kind {
	LINE_FOREIGN,  /* not of this form */
	LINE_COUNTER,  /* an event and its value */
	LINE_FOOTER,   /* the same, for elapsed, user and sys */
	LINE_SEQUEL,   /* a further metric of the counter above, which may carry its percentages */
	LINE_REMARK,   /* perf's, but with nothing for us */
	LINE_FRAGMENT, /* a counter that a newline after its unit has broken in two */
	LINE_DAMAGED,  /* a counter with a part that cannot be read */
	LINE_STRAY,    /* a number and a word inside a report, but not in its columns */
};

/* What a line shows beside its parts. */
struct traits {
	bool summary;  /* it says so in place of a time */
	bool bare_cpu; /* `place` is a CPU's number alone */
	bool certain;  /* its layout shows that perf wrote it */
	bool aligned;  /* its value is in perf's column, or with -x its unit's field is as usual */
	bool whole;    /* its layout shows that nothing of use was cut off */

	/* Only shapes.h sets these, to spare the work of finding out. */
	bool clean_numbers; /* no locale would change them */
	bool clean_names;   /* the place, the event and the unit need no escapes in a table */
};

/* A part that the line lacks is empty, and so is a value that was not counted. */
struct line {
	struct text time, place, value, unit, event, cgroup;
	struct text variance, running; /* without the percent sign */
	struct text runtime;           /* nanoseconds, summed over CPUs: never a wall time */
	struct text note;              /* what perf derives, such as "1.44 insn per cycle" */
	struct traits traits;
};

/* In quarters, since for more gcc picks a string instruction that takes 5% of our time. */
static inline void line_clear(struct line *line)
{
#pragma GCC unroll 4
	for (size_t at = 0; at < sizeof *line; at += sizeof *line / 4)
		memset((char *)line + at, 0, sizeof *line / 4);
}

enum line_kind human_parse(struct text text, struct line *line);
enum line_kind separated_parse(struct text text, char separator, struct line *line);
enum line_kind json_parse(struct text text, struct line *line);

#endif
