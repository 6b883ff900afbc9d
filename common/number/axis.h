/*
 * The different cells of a column, put in the one order: for an axis, a legend, or the nights of a
 * history. Zero an axis, give it any suffix, add the cells as the rows bring them, then order it:
 *
 *	order_take_suffix(&axis.order, &name);
 *	size_t cell = dictionary_add(&axis.cells, table_key(&table, column));
 *	if (!axis_order(&axis, name))
 *		die("%s", axis.fault);
 */
#ifndef COMMON_NUMBER_AXIS_H
#define COMMON_NUMBER_AXIS_H

#include "common/number/order.h"

enum axis_scale { AXIS_OF_NAMES, AXIS_OF_NUMBERS, AXIS_OF_DATES };

struct axis {
	struct dictionary cells;
	struct order order;

	/* Once it is ordered. */
	uint32_t *ranks;  /* of each cell, from 0 with no gaps; cells of equal value share one */
	uint32_t *sorted; /* the cells by rank, and then as they came */
	size_t rank_count;
	size_t missing_count; /* of cells such as an empty one or NA, which share the last rank */
	enum axis_scale scale;
	struct number *values;   /* of each cell, unless they are names; dates are in seconds */
	const struct unit *unit; /* the base unit of the values, if the cells are quantities */
	bool is_given;           /* a history has no reading, so its cells stay as they came */
	char *fault;

	int reading;   /* that won, in a history */
	size_t prefix; /* the size of the word that starts all its nights */
};

/*
 * False, with a whole message in `fault`, if the order cannot be trusted. The rest is filled in
 * even so, for a page that would sooner sort by a guess than not be written.
 */
bool axis_order(struct axis *axis, struct text column);

/*
 * The same for the nights of a history, oldest first, which are never reordered on a guess. Of
 * several readings, those win that agree with the order in which the cells came, or its reverse. It
 * is a fault if the winners disagree. Text with no reading, such as commits, stays as it came.
 */
bool axis_order_history(struct axis *axis, struct text column);

/*
 * Orders a night that need not be in an ordered history against one of its cells, like strcmp.
 * False if it has no place there, as it never has in a history that stays as it came.
 */
bool axis_compare_night(const struct axis *axis, struct text night, size_t cell, int *order);

void axis_free(struct axis *axis);

/* The numbers of the keys of any dictionary in order, with no regard to faults. Free them. */
uint32_t *axis_sort_keys(const struct dictionary *keys);

#endif
