/* The part that each column of the input plays. */
#ifndef TSVENERGY_COLUMNS_H
#define TSVENERGY_COLUMNS_H

#include "common/table/table.h"

struct column_list {
	size_t *items, count;
};

struct columns {
	size_t metric, value;
	size_t unit, run, time, time_unit, place, running, pid, thread, scope,
		node;               /* or TABLE_ABSENT */
	size_t command;             /* perfstat2tsv's, or TABLE_ABSENT */
	size_t inclusive;           /* omnitrace2tsv's, or TABLE_ABSENT */
	size_t region, group, kind; /* likwid2tsv's; all three, or each TABLE_ABSENT */

	struct column_list labels;
	struct column_list run_key;    /* the labels, `run`, and any command, region and group */
	struct column_list group_key;  /* what makes a row of the output */
	struct column_list series_key; /* all that tells one series of readings from another */
	struct column_list view_key;   /* that and the group key */
	struct column_list series_group_key; /* the columns that both of them have */
};

/* `by` names the group key; NULL makes it the run's. */
void columns_find(struct columns *columns, struct table *table, const struct strings *by);
void columns_free(struct columns *columns);

bool columns_include(struct column_list list, size_t column);

/* Whether a group may have only some of the readings of a series, as with --by time. */
static inline bool columns_part_series(const struct columns *columns)
{
	return columns->view_key.count > columns->series_key.count;
}

static inline bool columns_are_likwid(const struct columns *columns)
{
	return columns->kind != TABLE_ABSENT;
}

/* The current row's cell, trimmed; empty if the column is absent. */
static inline struct text columns_cell(const struct table *table, size_t column)
{
	return column == TABLE_ABSENT ? text_of("") : table_key(table, column);
}

#endif
