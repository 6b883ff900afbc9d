/*
 * A row that spans lines: the cells of its first line, and then lines of NAME = VALUE pairs. All
 * the records of a table must have the same names, in the same order.
 */
#ifndef LOG2TSV_RECORD_H
#define LOG2TSV_RECORD_H

#include "common/base/dictionary.h"
#include "common/io/input.h"

/* A zeroed one is ready for a table's first record. */
struct record {
	struct dictionary names;
	bool is_first_done; /* so that `names` is complete */

	size_t line; /* where the record starts; 0 between records */
	struct buffer *values;
	size_t count, capacity;
};

void record_start(struct record *record, const struct input *input);
void record_add(struct record *record, struct input *input, struct text name, struct text value);

/* Adds the pairs of a line that holds nothing else. False for any other line. */
bool record_add_pairs(struct record *record, struct input *input, struct text line);

/* Ends the record, if one has started. True if it is whole: `values` then holds it. */
bool record_end(struct record *record, struct input *input);

/* Leaves it ready for another table. */
void record_free(struct record *record);

#endif
