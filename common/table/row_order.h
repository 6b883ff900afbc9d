/*
 * The order of rows: COL[:desc][:SUFFIX],... Each column goes by the one order of number/order.h,
 * a value by its unit too. :desc turns that round, and missing values are last either way.
 *
 * A row's keys are worked out once, as a string of bytes, so that sorting needs only memcmp().
 */
#ifndef COMMON_TABLE_ROW_ORDER_H
#define COMMON_TABLE_ROW_ORDER_H

#include "common/base/options.h"
#include "common/number/order.h"

struct row_key {
	char *name;
	bool descending;
	struct order order;
	char *whole_name; /* with its suffix, in case a column is called so; or NULL */
	size_t column;

	struct dictionary listed; /* cells that come first, in this order */
	bool *seen;               /* for each of them */

	size_t unit_column; /* or DICTIONARY_ABSENT; a caller may set it after row_order_bind() */
	const struct unit *first_unit;
	struct unit_cache units, kinds; /* by their cells; and by the keys that come before */
	bool checks_kinds;
};

/* A zeroed one has no keys. */
struct row_order {
	struct row_key *keys;
	size_t count, capacity;
	bool drops_rows;             /* the caller cannot give them all again */
	const struct row_key *stale; /* set once the rows so far must be encoded again */
};

/* Adds the keys of each list. A faulty one is a usage error, which names `option`. */
void row_order_add_keys(struct row_order *order, const char *option, const struct strings *lists);

/* COL=VALUE,... puts those values first. If the column is no key yet, it becomes the last. */
void row_order_add_list(struct row_order *order, const char *option, const char *argument);

/* Finds the columns, or ends the program. */
void row_order_bind(struct row_order *order, const struct dictionary *names);

/*
 * Appends the keys of a row, whose cells are padded. No row's are the start of another's. Values of
 * different kinds that would be compared end the program.
 */
void row_order_encode(struct row_order *order, const struct text *cells, struct buffer *keys);

/* After the last row: ends the program if a column's order cannot be trusted. */
void row_order_check(struct row_order *order);

/* Warns of listed values that no row had, and frees the order. */
void row_order_finish(struct row_order *order);

#endif
