/*
 * A table in text whose columns are marked by a rule of dashes, as ncu and nsys print them. Cells
 * may hold spaces or be blank, so a row is cut where the rule's runs are:
 *
 *	------------- ---- -----          +------+-------+
 *	SM Frequency   Ghz  2.16          | 70.1 | scale |
 */
#ifndef FILTERS_GPU_RULED_H
#define FILTERS_GPU_RULED_H

#include "common/base/text.h"

enum { RULE_MOST_COLUMNS = 32 };

struct rule {
	size_t count;
	size_t from[RULE_MOST_COLUMNS], to[RULE_MOST_COLUMNS]; /* in characters, not bytes */
	bool has_bars;
};

/* False if `line` is no rule. */
bool rule_parse(struct text line, struct rule *rule);

/*
 * Gives `rule->count` trimmed cells. The last takes the rest of the line, and those past its end
 * are empty. False if there is text between two columns or before the first.
 */
bool rule_cut(const struct rule *rule, struct text line, struct text *cells);

#endif
