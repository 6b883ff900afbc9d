/*
 * The parts of many runs as the table that one call would have written: every column in order of
 * first appearance, and `run` or `report` counted across all of them.
 *
 * Give join_add_columns() each part, then call join_write_header(), then join_write_rows() for
 * each.
 */
#ifndef PERFPIPE_SWEEP_JOIN_H
#define PERFPIPE_SWEEP_JOIN_H

#include "common/table/row.h"
#include "filters/sweep/perfpipe-sweep/store.h"

/* Zeroed but for the first two, it is ready. */
struct join {
	struct output *output;
	bool folds; /* a long name may differ in case from its column's */

	struct dictionary columns;
	struct dictionary folded; /* the columns' names in lower case */
	size_t *folded_columns;   /* the first for each */
	size_t folded_capacity;
	struct buffer header;         /* that `positions` is for */
	struct dictionary identities; /* one for each number given out so far */

	/* The current part. */
	size_t *positions; /* for each of its columns, ours */
	size_t width, place_capacity;
	bool has_twins;    /* two of them are one of ours */
	uint64_t *numbers; /* for each of its numbers, ours */
	size_t number_count, number_capacity;
	size_t numbered;    /* our column for them, or DICTIONARY_ABSENT */
	struct text *cells; /* a row in our order */
};

/* These two return NULL, or what is wrong with the part. */
const char *join_add_columns(struct join *join, const struct part *part);
const char *join_write_rows(struct join *join, const struct part *part);

void join_write_header(struct join *join);
void join_free(struct join *join);

/*
 * The runs but those that repeat an earlier one: the same file by another path, with the same rows
 * but for the column `file`. The caller frees the items.
 */
struct runs join_drop_repeats(struct store *store, struct runs runs);

/* All of that for runs that are in the store. Closes the output. */
void join_runs(const struct plan *plan, struct store *store, struct runs runs,
               struct output output);

/* Warns, as one call would, if two of the runs have the same labels. */
void join_check_labels(struct store *store, struct runs runs);

#endif
