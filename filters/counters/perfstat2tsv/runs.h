/* Where one run ends and the next begins, which -x and -j do not say. */
#ifndef PERFSTAT2TSV_RUNS_H
#define PERFSTAT2TSV_RUNS_H

#include "common/base/dictionary.h"
#include "common/io/input.h"
#include "common/number/number.h"
#include "filters/counters/perfstat2tsv/forms.h"

enum run_stage { RUN_NONE, RUN_INTERVALS, RUN_SUMMARY, RUN_TOTALS, RUN_FOOTER };

/* A zeroed run is ready. Setting `stage` to RUN_NONE ends it. */
struct run {
	enum run_stage stage;
	bool titled; /* a title has come since the last row */
	bool headed; /* the names of the columns have, after only one interval */
	char form;

	struct dictionary counters; /* by place and event; of intervals, only the first one's */
	struct buffer key;
	size_t *listings; /* how often each counter has come, in the totals or in this interval */
	size_t listing_capacity;
	size_t listing;     /* that of the last line; above 1 if its event was listed before */
	bool shares_events; /* its groups do, as in -e {cycles,a},{cycles,b} */

	/* Of totals. */
	struct total *totals; /* in the order of their lines */
	size_t total_count, total_capacity;
	bool goes_on; /* with the next line, as run_look_ahead() has found */

	struct buffer time;
	struct number seconds;
	uint64_t intervals;
	bool has_threads;
	size_t rows, rows_before; /* of this interval, and of the one before it */
	struct number first_sum;  /* of the first counter of each interval */
	bool first_is_estimate;   /* it was multiplexed, so its sum is not its total */
};

enum run_step {
	RUN_CONTINUES,
	RUN_BEGINS,
	RUN_REPEATS, /* the row is of a summary, whose values the intervals have given */
};

/* Places a counter or footer whose numbers are clean. `context` is from before it. */
enum run_step run_place(struct run *run, const struct line *line, enum line_kind kind, char form,
                        const struct context *context);

/*
 * Whether only the lines that follow can tell if this total begins a run: it is the first one
 * again, and was counted for as long. Then call run_look_ahead() before run_place().
 */
bool run_is_in_doubt(struct run *run, const struct line *line, const struct context *context);

/* `line` must not lie in the input, whose text may move. */
void run_look_ahead(struct run *run, const struct line *line, struct input *input,
                    const struct context *context);

/* Whether the run has had this counter. */
bool run_knows(struct run *run, const struct line *line);

void run_free(struct run *run);

#endif
