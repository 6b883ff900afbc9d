/* Reads the output of perf stat, amid other text, as a series of events. */
#ifndef PERFSTAT2TSV_READER_H
#define PERFSTAT2TSV_READER_H

#include "common/io/input.h"
#include "filters/perfstat2tsv/locale.h"
#include "filters/perfstat2tsv/runs.h"

enum perf_event {
	PERF_ROW,         /* `line` and the two flags after it are set */
	PERF_PERCENTAGES, /* `line` has the running and variance of the last row, which was open */
	PERF_DONE,        /* the input has ended, or failed */
};

/* Set what is named first and zero the rest. What an event sets is valid until the next. */
struct perf_reader {
	struct input *input;
	bool forgives_cuts;   /* a report that another interrupts is only warned of */
	struct locale locale; /* only its `given` */

	struct line line; /* its numbers have a decimal point and no groups */
	bool begins_run;
	bool is_open; /* its percentages may yet follow */

	struct context context;
	struct run run;
	size_t rows, title_line;
	bool in_title;        /* the command that it quotes has several lines */
	bool had_runtime;     /* the last row */
	struct buffer margin; /* behind context.margin */
	struct buffer held;   /* a line that must outlast further reading */
};

enum perf_event perf_next(struct perf_reader *reader);
void perf_free(struct perf_reader *reader);

#endif
