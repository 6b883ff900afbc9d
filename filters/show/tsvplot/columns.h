/* Which of a table's columns play which part in a chart. */
#ifndef TSVPLOT_COLUMNS_H
#define TSVPLOT_COLUMNS_H

#include "common/number/order.h"
#include "common/table/table.h"
#include "filters/show/tsvplot/request.h"

struct column_list {
	size_t *items, count;
	struct order *orders; /* for each, with its suffix */
};

struct columns {
	struct column_list x, heights, by, facet, marker, label, tips;
	struct column_list *errors; /* for each of `heights`: none, one, or LOW and HIGH */
	size_t *units;              /* for each of `heights`; like the rest, may be TABLE_ABSENT */
	size_t metric, x_unit;
};

/* Tells the table's reader which columns to expect. */
void columns_want(const struct request *request, struct table_options *options);

/* The table must stand at its first row. A column that is missing ends the program. */
struct columns columns_find(const struct request *request, struct table *table);
void columns_free(struct columns *columns);

#endif
