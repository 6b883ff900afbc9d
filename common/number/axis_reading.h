/* For axis.c and history.c: one way to read all the cells of an axis, as a sort key for each. */
#ifndef COMMON_NUMBER_AXIS_READING_H
#define COMMON_NUMBER_AXIS_READING_H

#include "common/number/axis.h"

struct reading {
	struct buffer keys;
	size_t *ends; /* of each cell's key, after a first 0 */
	struct number *values;
	enum axis_scale scale;
	const struct unit *unit;
	size_t count, missing_count, unread_count, unread_cell;
	uint32_t *sorted, *ranks;
};

struct reading reading_start(size_t count, enum axis_scale scale);
void reading_free(struct reading *reading);

/* Call once for each cell, after adding to `keys`. A cell that has no key comes last. */
void reading_end_key(struct reading *reading, bool has_key);

/* Orders two cells, like strcmp. */
int reading_compare(const struct reading *reading, uint32_t a, uint32_t b);

/* Fills in `sorted` and `ranks`. */
void reading_rank(struct reading *reading);

/* Makes a ranked reading that of the axis, and frees it. */
void reading_adopt(struct axis *axis, struct reading *reading);

#endif
