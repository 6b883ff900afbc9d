/* The energy rows of a table, sorted into views. Nothing is added up across views here. */
#ifndef TSVENERGY_LEDGER_H
#define TSVENERGY_LEDGER_H

#include "common/table/where.h"
#include "filters/counters/sockets.h"
#include "filters/counters/tsvenergy/columns.h"
#include "filters/counters/tsvenergy/likwid.h"
#include "filters/counters/tsvenergy/view.h"

/* The rows with the same labels and `run`. Runs with the same labels follow one another. */
struct run {
	size_t labels;
	size_t region;         /* likwid's marker region */
	size_t step;           /* how many with these labels came before */
	struct number seconds; /* perf's wall time, or missing */
	bool has_footer;       /* which outranks the event duration_time */
};

/* Set the first paragraph and zero the rest. */
struct ledger {
	struct table table; /* open */
	struct columns columns;
	struct sockets sockets;
	struct condition *window; /* the conditions on time */
	size_t window_count;
	bool lists_every_run; /* one with no energy event gets a group too */

	/* These number what a view refers to. A group's key is its cells, ready for a row. */
	struct dictionary groups, run_keys, labels, nodes, processes, regions, metrics, view_keys;
	struct run *runs;
	struct view *views;
	size_t *steps; /* for each of `labels`, its runs so far */
	struct meaning *meanings;
	size_t run_capacity, view_capacity, step_capacity, meaning_capacity;

	struct likwid likwid;
	struct buffer key;
	bool warned_of_repeats;
};

/* Reads the whole table, and finishes the views. Bad input ends the program. */
void ledger_read(struct ledger *ledger);

/* The time in which a finished view's joules were used, or missing. */
struct number ledger_seconds(const struct ledger *ledger, const struct view *view);

void ledger_free(struct ledger *ledger);

#endif
