/*
 * The order of rows: COL[:desc][:size],... Numbers come by value and before text, :desc turns that
 * round, and missing values are last either way.
 *
 * A row's place is worked out once, as a string of bytes, so that sorting needs only memcmp().
 */
#ifndef COMMON_TABLE_ORDER_H
#define COMMON_TABLE_ORDER_H

#include "common/base/dictionary.h"
#include "common/base/options.h"

struct order_key {
	char *name;
	bool descending, is_size;
	char *whole_name; /* with its :size, in case a column is called so; or NULL */
	size_t column;

	struct dictionary listed; /* cells that come first, in this order */
	bool *seen;               /* for each of them */
	bool warned;
};

/* A zeroed order has no keys. */
struct order {
	struct order_key *keys;
	size_t count, capacity;
	bool natural; /* r9 before r10, as in text_compare_names(); else text goes by its bytes */
};

/* Adds the keys of each list. A faulty one is a usage error, which names `option`. */
void order_add_keys(struct order *order, const char *option, const struct strings *lists);

/* COL=VALUE,... puts those values first. If the column is no key yet, it becomes the last. */
void order_add_list(struct order *order, const char *option, const char *argument);

/* Finds the columns, or ends the program. */
void order_bind(struct order *order, const struct dictionary *names);

/* Appends the place of a row, whose cells are padded. No place is the start of another. */
void order_encode(struct order *order, const struct text *cells, struct buffer *place);

/* Warns of listed values that no row had, and frees the order. */
void order_finish(struct order *order);

#endif
