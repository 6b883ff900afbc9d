#include "common/table/rescale.h"

#include <ctype.h>

#include "common/base/memory.h"

void rescaling_add(struct rescaling *rescaling, size_t column)
{
	struct table *table = rescaling->table;
	size_t unit_column = unit_column_of(&table->names, column);

	for (size_t i = 0; i < rescaling->count; i++)
		if (rescaling->sets[i].unit_column == unit_column)
			return;
	if (unit_column == TABLE_ABSENT)
		return;
	struct scaled_columns set = {unit_column, allocate(table->width, sizeof(size_t))};
	for (size_t i = 0; i < table->width; i++)
		if (unit_column_of(&table->names, i) == unit_column)
			set.columns[set.count++] = i;
	set.cells = allocate(set.count + 1, sizeof *set.cells);
	rescaling->sets = reallocate(rescaling->sets, rescaling->count + 1, sizeof set);
	rescaling->sets[rescaling->count++] = set;
}

/* Where the unit is kept that the current row's values, which have `unit`, go to. */
static const struct unit **target_of(struct rescaling *rescaling, struct scaled_columns *set,
                                     const struct unit *unit)
{
	struct buffer *key = &rescaling->key;

	set->first = set->first ? set->first : unit;
	if (rescaling->refuses_kinds && !unit_fits(set->first, unit))
		table_die(rescaling->table, "%s", unit_clash(set->first, unit, "--keep").string);
	buffer_set(key, (struct text){(const char *)&unit->base, sizeof(struct unit *)});
	if (rescaling->metric_column != TABLE_ABSENT)
		buffer_add(key, table_key(rescaling->table, rescaling->metric_column));
	const struct unit **target = unit_slot(&set->targets, buffer_text(key));
	*target = *target ? *target : unit;
	return target;
}

static const struct unit *unit_in_row(const struct table *table, struct scaled_columns *set)
{
	return unit_look_up(&set->units, table->cells[set->unit_column]);
}

void rescaling_survey(struct rescaling *rescaling)
{
	for (size_t i = 0; i < rescaling->count; i++) {
		struct scaled_columns *set = &rescaling->sets[i];
		const struct unit *unit = unit_in_row(rescaling->table, set);
		const struct unit **target = unit ? target_of(rescaling, set, unit) : NULL;

		if (target && !unit_agrees(*target, unit))
			*target = unit->base;
	}
}

static void convert(struct table *table, struct scaled_columns *set, const struct unit *from,
                    const struct unit *to)
{
	for (size_t i = 0; i < set->count; i++) {
		struct text *cell = &table->cells[set->columns[i]];
		char *out = buffer_reserve(&set->cells[i], FORMAT_SIZE);
		struct text trimmed = text_trim(*cell);
		struct number number;

		/* A word has no scale, but 1,2 must not get another unit as it stands. */
		if (!parse_number(trimmed, '.', &number))
			number = isalpha((unsigned char)*trimmed.data)
			                 ? (struct number){0}
			                 : table_number(table, set->columns[i]);
		if (number.kind == NUMBER_FINITE)
			*cell = text_between(out,
			                     format_number(out, unit_convert(number, from, to)));
	}
	buffer_set(&set->cells[set->count], to->name);
	table->cells[set->unit_column] = buffer_text(&set->cells[set->count]);
}

void rescaling_apply(struct rescaling *rescaling)
{
	for (size_t i = 0; i < rescaling->count; i++) {
		struct scaled_columns *set = &rescaling->sets[i];
		const struct unit *unit = unit_in_row(rescaling->table, set);
		const struct unit *target = unit ? *target_of(rescaling, set, unit) : NULL;

		if (!unit_agrees(unit, target))
			convert(rescaling->table, set, unit, target);
	}
}

void rescaling_free(struct rescaling *rescaling)
{
	for (size_t i = 0; i < rescaling->count; i++) {
		struct scaled_columns *set = &rescaling->sets[i];

		for (size_t j = 0; j <= set->count; j++)
			buffer_free(&set->cells[j]);
		unit_cache_free(&set->units);
		unit_cache_free(&set->targets);
		free(set->cells);
		free(set->columns);
	}
	free(rescaling->sets);
	buffer_free(&rescaling->key);
}
