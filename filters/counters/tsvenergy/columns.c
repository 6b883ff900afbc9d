#include "filters/counters/tsvenergy/columns.h"

#include "common/base/memory.h"

static bool is_among(size_t column, const size_t *columns, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (columns[i] == column)
			return true;
	return false;
}

bool columns_include(struct column_list list, size_t column)
{
	return is_among(column, list.items, list.count);
}

static void add_columns(struct column_list *list, const size_t *columns, size_t count)
{
	list->items = reallocate(list->items, list->count + count + 1, sizeof *list->items);
	for (size_t i = 0; i < count; i++)
		if (columns[i] != TABLE_ABSENT && !is_among(columns[i], list->items, list->count))
			list->items[list->count++] = columns[i];
}

/* An extractor's own column, which follows `run`. A label of the same name stands before it. */
static size_t find_key(const struct columns *columns, struct table *table, const char *name)
{
	size_t column = table_find(table, name);

	return column > columns->run ? column : TABLE_ABSENT;
}

static void find_likwid_keys(struct columns *columns, struct table *table)
{
	columns->region = table_find(table, "region");
	columns->group = table_find(table, "group");
	columns->kind = find_key(columns, table, "kind");
	if (columns->region == TABLE_ABSENT || columns->group == TABLE_ABSENT ||
	    columns->kind == TABLE_ABSENT)
		columns->region = columns->group = columns->kind = TABLE_ABSENT;
}

/* Labels stand before `metric`: what follows the unit only says more about the value. */
static void find_labels(struct columns *columns, struct table *table)
{
	const size_t keys[] = {columns->value,     columns->unit,
	                       columns->run,       columns->time,
	                       columns->time_unit, columns->place,
	                       columns->running,   columns->pid,
	                       columns->thread,    columns->scope,
	                       columns->region,    columns->group,
	                       columns->kind,      table_find(table, "variance"),
	                       columns->command,   find_key(columns, table, "repeats")};

	for (size_t column = 0; column < columns->metric; column++)
		if (!is_among(column, keys, COUNT_OF(keys)))
			add_columns(&columns->labels, &column, 1);
	add_columns(&columns->labels, &columns->node, 1);
}

/* So that tables with their columns in another order give the same keys. */
static void sort_by_name(struct column_list list, const struct table *table)
{
	for (size_t i = 1; i < list.count; i++)
		for (size_t *at = &list.items[i];
		     at > list.items &&
		     text_compare(table_name(table, at[-1]), table_name(table, *at)) > 0;
		     at--) {
			size_t later = at[-1];

			at[-1] = *at;
			*at = later;
		}
}

void columns_find(struct columns *columns, struct table *table, const struct strings *by)
{
	*columns = (struct columns){.metric = table_column(table, "metric"),
	                            .value = table_column(table, "value"),
	                            .unit = table_find(table, "unit"),
	                            .run = table_find(table, "run"),
	                            .time = table_find(table, "time"),
	                            .time_unit = table_find(table, "time_unit"),
	                            .place = table_find(table, "place"),
	                            .running = table_find(table, "running"),
	                            .pid = table_find(table, "pid"),
	                            .thread = table_find(table, "thread"),
	                            .scope = table_find(table, "scope"),
	                            .node = table_find(table, "node")};
	columns->inclusive = table_find(table, "inclusive");
	if (columns->scope == TABLE_ABSENT || columns->inclusive < columns->metric)
		columns->inclusive = TABLE_ABSENT;
	columns->command = find_key(columns, table, "command");
	find_likwid_keys(columns, table);
	find_labels(columns, table);
	add_columns(&columns->run_key, columns->labels.items, columns->labels.count);
	const size_t steps[] = {columns->run, columns->command, columns->region, columns->group};
	add_columns(&columns->run_key, steps, COUNT_OF(steps));

	for (size_t i = 0; by && i < by->count; i++)
		add_columns(&columns->group_key, (size_t[]){table_column(table, by->items[i])}, 1);
	if (!by)
		add_columns(&columns->group_key, columns->run_key.items, columns->run_key.count);

	sort_by_name(columns->labels, table);
	sort_by_name(columns->run_key, table);

	const size_t series[] = {columns->place, columns->pid, columns->thread, columns->metric};
	add_columns(&columns->series_key, columns->run_key.items, columns->run_key.count);
	add_columns(&columns->series_key, series, COUNT_OF(series));
	add_columns(&columns->view_key, columns->series_key.items, columns->series_key.count);
	add_columns(&columns->view_key, columns->group_key.items, columns->group_key.count);
	for (size_t i = 0; i < columns->group_key.count; i++)
		if (columns_include(columns->series_key, columns->group_key.items[i]))
			add_columns(&columns->series_group_key, &columns->group_key.items[i], 1);
}

void columns_free(struct columns *columns)
{
	free(columns->labels.items);
	free(columns->run_key.items);
	free(columns->group_key.items);
	free(columns->series_key.items);
	free(columns->view_key.items);
	free(columns->series_group_key.items);
}
