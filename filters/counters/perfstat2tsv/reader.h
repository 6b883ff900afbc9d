/* Reads the output of perf stat, amid other text, as a series of events. */
#ifndef PERFSTAT2TSV_READER_H
#define PERFSTAT2TSV_READER_H

#include "common/extract/rank_streams.h"
#include "filters/counters/perfstat2tsv/locale.h"
#include "filters/counters/perfstat2tsv/runs.h"
#include "filters/counters/perfstat2tsv/shapes.h"
#include "filters/counters/perfstat2tsv/title.h"

enum perf_event {
	PERF_ROW,         /* `line` and the two flags after it are set */
	PERF_PERCENTAGES, /* `line` has the running and variance of the last row, which was open */
	PERF_NOTE,        /* `line` has no count, but may have a further figure of perf's */
	PERF_DONE,        /* the input has ended, or failed */
};

/* Set what is named first and zero the rest. What an event sets is valid until the next. */
struct perf_reader {
	struct rank_streams streams; /* only its `whole`; its `rank` is that of each row */
	bool forgives_cuts;          /* a report that another interrupts is only warned of */
	struct locale locale;        /* only its `given` */
	bool gives_notes;

	struct text text; /* of `line` */
	struct line line; /* its numbers have a decimal point and no groups */
	bool begins_run;
	bool is_open;       /* its percentages may yet follow */
	struct title title; /* of a run that begins; empty if it has none */

	struct input *input; /* one rank's lines, or those of none */
	struct context context;
	struct run run;
	struct shapes shapes;
	size_t rows;
	bool had_runtime;     /* the last row */
	bool awaits_footer;   /* the last row was one that perf may follow with another */
	bool unterminated;    /* some stream's last line was */
	bool clears_screen;   /* perf has --interval-clear */
	struct buffer margin; /* behind context.margin */
	struct buffer held;   /* a line that must outlast further reading */
};

/* Call it until PERF_DONE. Each rank's runs come together, after those of no rank. */
enum perf_event perf_next(struct perf_reader *reader);
void perf_free(struct perf_reader *reader);

#endif
