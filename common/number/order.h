/*
 * The one order of a column's cells, for sorting, axes, legends and pages: numbers and quantities
 * by size, dates by their instant, then other text naturally, then missing values.
 * share/doc/tables.md has the rules. For a set of cells that is at hand, axis.h is simpler.
 *
 * A column is judged as a whole, but its cells come one by one. So a cell is read on assumptions,
 * such as that 2d is a quantity, which a later cell may refute. The order is then stale, and the
 * keys so far must be made again. That happens a few times at most.
 */
#ifndef COMMON_NUMBER_ORDER_H
#define COMMON_NUMBER_ORDER_H

#include "common/number/date.h"
#include "common/number/unit.h"

/* The suffixes, for help and messages. */
#define ORDER_SUFFIXES ":number, :size, :version, :date=FORMAT, :text or :given"

enum order_rule {
	ORDER_JUDGED,
	ORDER_NUMBER,
	ORDER_SIZE, /* 4K and 4kB are 4096 */
	ORDER_VERSION,
	ORDER_DATE,
	ORDER_TEXT,  /* by bytes */
	ORDER_GIVEN, /* by first appearance */
};

/* A zeroed order judges its column, and has seen none of it. */
struct order {
	enum order_rule rule;
	struct text date_format; /* from the argument; empty for any spelling of date.h */
	bool is_stale;           /* the caller clears this */

	unsigned assumed, refuted, dotted;
	const struct unit *unit; /* of the first quantity */
	struct unit_cache units;
	struct dictionary given, doubtful_dates;
	char *format, *misfit, *fault;
	bool has_text;
};

/* Takes a suffix such as :size off the end of `name`, if it has one, and sets the rule by it. */
bool order_take_suffix(struct order *order, struct text *name);

struct order_value {
	enum { VALUE_IS_MISSING, VALUE_IS_NUMBER, VALUE_IS_DATE, VALUE_IS_TEXT } kind;
	struct number number;    /* a quantity in its base unit, or a date's seconds */
	const struct unit *unit; /* a quantity's, as it was written */
};

/* What a padded cell stands for. */
struct order_value order_read(struct order *order, struct text cell);

/* Appends a padded cell's sort key (see sort_key.h). A missing value adds none, and is false. */
bool order_add_key(struct order *order, struct text cell, struct buffer *key);

/*
 * After the last cell: NULL, or why the keys cannot be trusted, such as a cell that does not fit
 * the suffix, or dates that sort two ways. It is a whole message, and the order owns it.
 */
const char *order_fault(struct order *order, struct text column);

/* Whether its dates still fit several layouts, so that their instants are a guess. */
bool order_has_doubtful_dates(const struct order *order);

/* Forgets the cells, and keeps the rule. */
void order_free(struct order *order);

/* Two names in their natural order, like strcmp, where there is no column to judge. */
int order_compare_names(struct text a, struct text b);

#endif
