#include "filters/compare/totals.h"

#include "common/base/memory.h"

/* Names are lists of words. A run is told by every column that is not one of the shape's own. */
static const struct shape {
	const char *marks, *own, *added, *usual;
} shapes[] = {
	{"run kind name seconds calls",
         "pid device stream kind name start seconds calls bytes grid block", "seconds calls bytes",
         "seconds"},
	{"run rank thread path metric value", "rank thread path metric value unit", "value",
         "value"},
};

static bool is_listed(const char *list, struct text name)
{
	for (struct text rest = text_of(list); rest.size > 0;)
		if (text_equal(text_word(&rest), name))
			return true;
	return false;
}

static bool has_all(const struct table *table, const char *list)
{
	for (struct text rest = text_of(list); rest.size > 0;)
		if (dictionary_find(&table->names, text_word(&rest)) == DICTIONARY_ABSENT)
			return false;
	return true;
}

struct totals totals_open(const struct table *table)
{
	struct totals totals = {0};

	for (size_t i = 0; i < COUNT_OF(shapes); i++)
		totals.shape = has_all(table, shapes[i].marks) ? &shapes[i] : totals.shape;
	if (!totals.shape)
		return totals;
	/* Labels come before `run`. Later columns, such as tsvcalc adds, describe a row. */
	size_t last = dictionary_find(&table->names, text_of("run"));
	totals.run_columns = allocate(last + 1, sizeof *totals.run_columns);
	for (size_t i = 0; i <= last; i++)
		if (!is_listed(totals.shape->own, table_name(table, i)))
			totals.run_columns[totals.run_width++] = i;
	return totals;
}

void totals_close(struct totals *totals)
{
	free(totals->run_columns);
	free(totals->items);
	dictionary_free(&totals->runs);
	dictionary_free(&totals->pairs);
	buffer_free(&totals->cells);
}

const char *totals_usual_column(const struct totals *totals)
{
	return totals->shape ? totals->shape->usual : NULL;
}

bool totals_cover(const struct totals *totals, struct text column)
{
	return totals->shape && is_listed(totals->shape->added, column);
}

void totals_find_run(struct totals *totals, const struct table *table, uint32_t night)
{
	/* Each table that was appended to another numbers its runs anew. */
	size_t origin[] = {table->headers, night};

	table_join_keys(table, totals->run_columns, totals->run_width, &totals->cells);
	buffer_add(&totals->cells, TEXT_OF_OBJECT(origin));
	totals->run = (uint32_t)dictionary_add_next(&totals->runs, buffer_text(&totals->cells));
}

bool totals_add(struct totals *totals, size_t series, const struct measurement *part)
{
	size_t pair[] = {series, totals->run};

	buffer_set(&totals->cells, TEXT_OF_OBJECT(pair));
	size_t number = dictionary_add_next(&totals->pairs, buffer_text(&totals->cells));
	if (number == totals->count) {
		totals->items =
			grow(totals->items, &totals->capacity, number + 1, sizeof *totals->items);
		totals->items[totals->count++] = (struct total){series, *part};
		return true;
	}
	struct measurement *total = &totals->items[number].measurement;
	total->is_text |= part->is_text;
	if (number_present(part->value))
		total->value = number_present(total->value) ? number_add(total->value, part->value)
		                                            : part->value;
	return false;
}
