/* From a tally to the header and rows of the result. */
#ifndef TSVAGG_RESULTS_H
#define TSVAGG_RESULTS_H

#include "common/table/ranking.h"
#include "filters/reshape/tsvagg/answer.h"
#include "filters/reshape/tsvagg/tally.h"

struct results {
	struct tally *tally;
	struct ranking *ranking;
	const char *fill; /* for a pivot's cells that have no row */
	bool is_trial;    /* the states will be used again, and nothing is warned of */
	bool has_other;   /* the groups that --head leaves out have become one */

	struct unit_plan plan; /* the caller begins and frees it */
	bool has_units;
};

/* The names of the keys, and of the results unless it pivots. Two alike are a usage error. */
struct dictionary results_names(const struct query *query);

/* For a query that does not pivot. Units that clash end the program. */
void results_write(struct results *results);

/* The same for one that does. */
void results_write_pivot(struct results *results);

/* For --grouped, which needs a key: reads the table, and writes each group as it ends. */
void results_stream(struct query *query, struct tally *tally, struct table *table,
                    struct ranking *ranking);

/* The rest is what results_write() shares with the pivot. */

/* Tells the plan the units of every group. */
void results_survey(struct results *results);

/* A group's answer, settled. */
struct answer results_answer(const struct results *results, size_t group);

/* Appends the hidden cell that sort_units.h describes, for one of a group's results. */
void results_write_unit(const struct results *results, const struct answer *answer, size_t group,
                        size_t aggregate, struct buffer *row);

/* Ends the program, because the row of --other would join these units. */
_Noreturn void results_refuse_other(const struct unit *a, const struct unit *b);

/* Whether --sort compares the values of rows that may have different metrics. */
bool results_sorts_metrics(const struct results *results);

#endif
