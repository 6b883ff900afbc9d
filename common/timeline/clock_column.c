#include "common/timeline/clock_column.h"

#include "common/base/report.h"

struct clock_column clock_column_of(const struct table *table, size_t column)
{
	return (struct clock_column){column, unit_column_of(&table->names, column),
	                             unit_of(text_of("s"))};
}

bool clock_column_read(struct clock_column *clock, struct table *table, struct number *seconds)
{
	if (!table_read_number(table, clock->column, seconds))
		return false;
	if (clock->unit_column == TABLE_ABSENT)
		return true;
	const struct unit *unit = unit_look_up(&clock->units, table_key(table, clock->unit_column));
	if (!unit_fits(unit, clock->second))
		return input_fail(&table->input, "%s is in %s, which is no unit of time",
		                  quote(table_name(table, clock->column)).string,
		                  quote(unit->name).string);
	*seconds = unit_to_base(*seconds, unit);
	return true;
}
