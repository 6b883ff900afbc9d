/* The latest values of one key in a history. A zeroed window is empty. */
#ifndef TSVDIFF_WINDOW_H
#define TSVDIFF_WINDOW_H

#include "common/number/number.h"

struct window {
	struct number *values; /* a ring, once it is full */
	size_t count, capacity, latest;
};

/* Keeps the last `length` values, missing ones included. */
void window_add(struct window *window, struct number value, size_t length);

struct window_summary {
	struct number latest, median; /* of those before the latest */
	struct number margin; /* how far noise takes a value from it; missing if not known */
	size_t count;         /* how many of those are not missing */
};

/* The window must hold a value. This releases it. */
struct window_summary window_finish(struct window *window, bool with_margin);

#endif
