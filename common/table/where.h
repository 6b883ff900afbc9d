/* Conditions on a row, as --where takes them. */
#ifndef COMMON_TABLE_WHERE_H
#define COMMON_TABLE_WHERE_H

#include "common/base/buffer.h"
#include "common/base/pattern.h"
#include "common/number/number.h"

struct table;

struct condition {
	char *name;
	size_t column;       /* for the caller to fill in */
	bool numeric, dated; /* it orders numbers, or dates; with neither, it tests text */

	unsigned accepted; /* which outcomes of the comparison */
	struct text text;
	struct pattern *pattern;
	struct number number;
	double date;
	struct buffer scratch;
};

/* `argument` must outlive the condition. A faulty one is a usage error, which names `option`. */
struct condition condition_of_option(const char *option, const char *argument);
struct condition condition_parse(const char *argument); /* of --where */
void condition_free(struct condition *condition);

/*
 * Whether the table's current row meets them all. No missing value is above or below another. Text
 * in the place of a number or a date is false too, and leaves a failure in the table's input.
 */
bool conditions_hold(struct condition *conditions, size_t count, struct table *table);

/* For one that is numeric. */
bool condition_holds_for_number(const struct condition *condition, struct number number);

#endif
