/*
 * Whether a series still runs. Time is counted in the nights of the whole history, and each series
 * is judged by the gaps that it has had between its own.
 */
#ifndef COMPARE_RHYTHM_H
#define COMPARE_RHYTHM_H

#include "filters/compare/history.h"

struct calendar {
	uint32_t *ages; /* of each cell of the axis: how many nights of the history come after it */
	size_t *missed; /* for each series, how many of its own runs are overdue; 0 while it runs */
};

/* Release it with calendar_free(). */
struct calendar calendar_of(const struct history *history);
void calendar_free(struct calendar *calendar);

/* The last sample that has a value, or text in its place; or NULL. */
const struct sample *last_measured(const struct samples *samples);

#endif
