/* One group's results, as cells. */
#ifndef TSVAGG_ANSWER_H
#define TSVAGG_ANSWER_H

#include "filters/reshape/tsvagg/unit_plan.h"

struct answer {
	const struct query *query;
	const struct unit_plan *plan; /* NULL if no value has a unit */
	char *state;
	struct whereabouts where;
	unsigned trouble; /* the TROUBLE_ bits that its results have met */
};

/* Call for every group before any is settled: tells the plan its units. False if they clash. */
bool answer_survey(const struct answer *answer, struct unit_plan *plan);

/* Converts the state as the plan says. Call it before the rest, if there is a plan. */
void answer_settle(const struct answer *answer);

/* The unit that the group's results for a field are in. */
const struct unit *answer_unit(const struct answer *answer, size_t field);

/* Appends the cell of one aggregate, or those of all. */
void answer_write(struct answer *answer, size_t aggregate, struct buffer *row);
void answer_write_all(struct answer *answer, struct buffer *row);

void answer_warn(unsigned trouble);

/* Whether an aggregate's result is in the unit of a field, and so must say if that is converted. */
bool aggregate_has_unit_of(const struct query *query, size_t aggregate, size_t field);

/* The field whose unit column an aggregate picks from, as first:unit does; or 0. */
size_t aggregate_picks_unit(const struct query *query, size_t aggregate);

#endif
