/*
 * The two tables that the user gets. The cache holds a receipt for each: an empty file whose name
 * follows from what the table was made of, and from its size and date. So a table that was edited,
 * or that a killed make did not get to, counts as out of date.
 */
#ifndef PERFPIPE_SWEEP_RESULTS_H
#define PERFPIPE_SWEEP_RESULTS_H

#include "filters/sweep/perfpipe-sweep/shards.h"

/* `table` is PLAN_JOINED or PLAN_REDUCED. */
bool result_is_current(const struct plan *plan, enum setting table);

/* Renames each table that is out of date to NAME.stale, so that nobody takes it for complete. */
void results_retire(const struct plan *plan);

/* Ends the program, naming them, if runs have no part. */
void results_check_runs(const struct plan *plan, const struct store *store);

/* Each does nothing if its table is current. The join also removes what no plan needs now. */
void results_join(const struct plan *plan, size_t most_shards);
void results_reduce(const struct plan *plan, size_t most_shards);

#endif
