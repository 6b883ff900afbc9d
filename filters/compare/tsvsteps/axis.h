/* The cells of -x, and their order. Nothing here is freed. */
#ifndef TSVSTEPS_AXIS_H
#define TSVSTEPS_AXIS_H

#include "common/base/dictionary.h"
#include "common/number/number.h"

enum axis_kind { AXIS_NUMBERS, AXIS_DATES, AXIS_TEXT };

struct axis {
	struct dictionary cells; /* add to these, then call axis_order() */
	enum axis_kind kind;
	uint32_t *ranks; /* for each cell, unless they are text. Equal values have one rank. */
};

/* Warns where a few odd cells keep a column of numbers or dates from being ordered. */
void axis_order(struct axis *axis, const char *name);

/* The place of a cell on an axis of that kind. False if it has none, as text never does. */
bool axis_place(enum axis_kind kind, struct text cell, struct number *place);

#endif
