/* Numbers and units as pat_report prints them. */
#ifndef PAT2TSV_VALUES_H
#define PAT2TSV_VALUES_H

#include "common/base/text.h"

enum { MOST_VALUES = 8 }; /* on one line; reports have up to three */

struct value {
	struct text number; /* with its thousands separators; empty for -- */
	struct text unit;
	bool verbatim; /* `number` is text, whose commas must stay */
};

struct values {
	struct value items[MOST_VALUES];
	size_t count;
};

/* A table's cell, trimmed: a number, a percentage or --. */
bool value_read_cell(struct text cell, struct value *value);

/* One or more of NUMBER [UNIT], such as "0.013G/sec  28,224 misses". False for anything else. */
bool values_read(struct text text, struct values *values);

/* The first that is not a rate, else the first. */
size_t values_main(const struct values *values);

bool unit_is_rate(struct text unit);

/* The unit that a name such as "Node Energy (J)" or "Samp%" ends in; empty if none. */
struct text unit_in_heading(struct text name);

#endif
