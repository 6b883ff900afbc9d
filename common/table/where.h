/* One condition of --where. */
#ifndef COMMON_TABLE_WHERE_H
#define COMMON_TABLE_WHERE_H

#include "common/base/buffer.h"
#include "common/base/pattern.h"
#include "common/number/number.h"

struct condition {
	char *name;
	size_t column; /* for the table reader to fill in */
	bool numeric;

	unsigned accepted; /* which outcomes of the comparison */
	struct text text;
	struct pattern *pattern;
	struct number number;
	struct buffer scratch;
};

/* `argument` must outlive the condition. A faulty one is a usage error. */
struct condition condition_parse(const char *argument);
void condition_free(struct condition *condition);

bool condition_holds_for_text(struct condition *condition, struct text cell);

/* Never for a missing value or nan. */
bool condition_holds_for_number(const struct condition *condition, struct number number);

#endif
