/* Conditions on a row, as --where takes them. */
#ifndef COMMON_TABLE_WHERE_H
#define COMMON_TABLE_WHERE_H

#include "common/base/pattern.h"
#include "common/number/order.h"

struct table;

struct condition {
	char *name;
	size_t column;        /* for the caller to fill in */
	bool orders, numeric; /* it is <, <=, > or >=; and its bound is a number or a quantity */

	unsigned accepted; /* which outcomes of the comparison */
	struct text text;
	struct pattern *pattern;
	struct order order;
	struct buffer bound, scratch;
	struct order_value value; /* of the bound */

	bool is_bound;
	size_t unit_column;
	struct unit_cache units;
};

/* `argument` must outlive the condition. A faulty one is a usage error, which names `option`. */
struct condition condition_of_option(const char *option, const char *argument);
struct condition condition_parse(const char *argument); /* of --where */
void condition_free(struct condition *condition);

/*
 * Whether the table's current row meets them all. No missing value is above or below another. Text
 * in the place of a number or a date is false too, and leaves a failure in the table's input, as
 * does a value that cannot be compared with the bound for its unit.
 */
bool conditions_hold(struct condition *conditions, size_t count, struct table *table);

/* For a padded cell that is in no table. One that cannot be compared does not meet it. */
bool condition_holds(struct condition *condition, struct text cell);

#endif
