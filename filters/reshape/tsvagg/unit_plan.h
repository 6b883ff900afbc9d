/*
 * Which values must be converted. All values of a unit column meet, unless the result names their
 * metric: then those of each metric do. Where values of one kind meet in different scales, all go
 * to the base. Different kinds may not share a group, nor a column whose rows name no metric.
 */
#ifndef TSVAGG_UNIT_PLAN_H
#define TSVAGG_UNIT_PLAN_H

#include "filters/reshape/tsvagg/query.h"

#define NO_METRIC SIZE_MAX

/* Where some values lie in the result: each is the number of a key, or 0 if there is none. */
struct whereabouts {
	size_t metric, pivot;
};

/* The values of one kind that meet. */
struct meeting {
	struct unit_mix mix;
	const struct unit *first;
	struct meeting *next; /* those of another kind */
};

/* What is known of one unit column. */
struct unit_source {
	bool is_mixed; /* some of its values are converted */

	struct meeting **meetings; /* for each metric */
	const struct unit **of_columns, *of_group;
	size_t metric_capacity, column_capacity;
};

struct unit_plan {
	const struct query *query;
	size_t metric_key; /* the field, or NO_METRIC; the caller may set that before any value */
	bool rows_name_metric;
	struct unit_source *store, **sources; /* of each field; NULL if it has no unit column */
	char *clash;                          /* the message, once a meeting has been refused */
	const struct unit *unlike[2];         /* the units that it names */
};

void unit_plan_init(struct unit_plan *plan, const struct query *query);
void unit_plan_free(struct unit_plan *plan);

/* Call when a later file may have brought a unit column. */
void unit_plan_add_sources(struct unit_plan *plan);

/* For groups that have been merged anew. A unit column that was mixed stays so. */
void unit_plan_start_again(struct unit_plan *plan);

/* Call before the units of each group, or of each cell of a pivot that takes them as they are. */
void unit_plan_begin_group(struct unit_plan *plan);

/* Notes that a field has a value in `unit`, which is not the empty one. NULL if kinds clash. */
const struct meeting *unit_plan_meet(struct unit_plan *plan, size_t field, struct whereabouts where,
                                     const struct unit *unit);

/* What values in `unit` came to, or NULL. For the empty unit, that of the only kind there is. */
const struct unit_mix *unit_plan_find(const struct unit_plan *plan, size_t field,
                                      struct whereabouts where, const struct unit *unit);

/* Whether any value of the field is converted. */
static inline bool unit_plan_is_mixed(const struct unit_plan *plan, size_t field)
{
	return plan->sources[field] && plan->sources[field]->is_mixed;
}

/* Appends a cell, converted if it is a number and the units differ in scale. They must fit. */
void row_cell_in(struct buffer *row, struct text cell, const struct unit *from,
                 const struct unit *to);

#endif
