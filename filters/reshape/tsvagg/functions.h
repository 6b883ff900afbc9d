/* The functions of -a: what each needs a group to remember, and its result from that. */
#ifndef TSVAGG_FUNCTIONS_H
#define TSVAGG_FUNCTIONS_H

#include "filters/reshape/tsvagg/measure.h"

enum operand { OPERAND_NONE, OPERAND_TEXT, OPERAND_NUMBER };

/* What a result can draw a warning for. */
enum { TROUBLE_ROUNDED = 1, TROUBLE_NEGATIVE = 2 };

/* One group's state, as one aggregate sees it. */
struct view {
	const struct measure *measure;
	char *state;
	const struct number *share; /* of a quantile */
	unsigned trouble;
	bool is_converted;            /* for a picked cell: the scales of its column differ */
	const struct unit *cell_unit; /* of the result, where that is a picked cell */
};

static inline void *view_part(const struct view *view, enum part_kind kind)
{
	return view->state + view->measure->offsets[kind];
}

/* With values to go on, only inf - inf and its like have no answer. */
static inline struct number or_undefined(struct number number)
{
	return number.kind == NUMBER_MISSING ? (struct number){.kind = NUMBER_NAN} : number;
}

/* The columns whose units a result is in. */
enum result_unit { UNIT_OF_NONE, UNIT_OF_COLUMN, UNIT_OF_SQUARE, UNIT_OF_BOTH };

struct function {
	const char *name;
	enum operand column, other;
	unsigned kinds;
	enum result_unit unit;
	/* One of these two. */
	struct number (*number)(struct view *view);
	struct text (*cell)(struct view *view);
};

/* NULL if there is none of that name. For median and pNN, sets `*share`. */
const struct function *function_find(struct text name, struct number *share);

#endif
