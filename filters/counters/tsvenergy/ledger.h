/* The energy rows of some tables, sorted into views. Nothing is added up across views here. */
#ifndef TSVENERGY_LEDGER_H
#define TSVENERGY_LEDGER_H

#include "common/table/where.h"
#include "filters/counters/sockets.h"
#include "filters/counters/tsvenergy/likwid.h"
#include "filters/counters/tsvenergy/reading.h"
#include "filters/counters/tsvenergy/view.h"

/* The rows with the same labels and `run`. Runs with the same labels follow one another. */
struct run {
	size_t labels;
	size_t region;         /* likwid's marker region */
	size_t step;           /* how many with these labels came before */
	struct number seconds; /* perf's wall time, or missing */
	bool has_footer;       /* which outranks the event duration_time */
};

/* The conditions of --where on one table. */
struct conditions {
	struct condition *items;
	size_t count;
};

/* Set the first paragraph and zero the rest. */
struct ledger {
	struct sockets sockets;
	const struct strings *by; /* the columns that make a group; NULL for those of a run */
	struct strings where;
	struct units units;

	struct strings group_names;
	bool lists_every_run; /* one with no energy event gets a group too */
	bool parts_series;    /* see columns.h */
	bool has_ranks, has_energy;

	/* These number what a view refers to. A group's key is its cells, ready for a row. */
	struct dictionary groups, run_keys, labels, nodes, processes, regions, metrics, view_keys;
	struct dictionary series_groups; /* within which meters are picked, if `parts_series` */
	struct run *runs;
	struct view *views;
	size_t *steps; /* for each of `labels`, its runs so far */
	struct meaning *meanings;
	size_t run_capacity, view_capacity, step_capacity, meaning_capacity;

	struct table *table; /* the one being read */
	struct columns columns;
	struct conditions on_series,
		on_rows; /* a row that fails the latter still ends an interval */
	size_t table_count;
	struct likwid likwid;
	struct buffer key;
	bool warned_of_repeats;
};

/* Reads a table to its end. Each may have columns of its own. Bad input ends the program. */
void ledger_read(struct ledger *ledger, struct table *table);

/* After the last table, whose name is for the message that none had any energy. */
void ledger_finish(struct ledger *ledger, const char *name);

/* The time in which a finished view's joules were used, or missing. */
struct number ledger_seconds(const struct ledger *ledger, const struct view *view);

void ledger_free(struct ledger *ledger);

#endif
