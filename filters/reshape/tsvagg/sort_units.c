#include "filters/reshape/tsvagg/sort_units.h"

bool sort_units_are_needed(const struct unit_plan *plan, const struct ranking *ranking,
                           bool has_units)
{
	/* The ranking goes by names, and would take a count called `total` to be in the unit. */
	for (size_t i = 0; i < ranking->order.count && !plan->query->pivots; i++)
		if (ranking->order.keys[i].unit_column < plan->query->key_count)
			return true;
	return ranking->order.count > 0 &&
	       ((has_units && plan->rows_name_metric) || query_has_unit_keys(plan->query));
}

/* Of such a cell we know no unit, though the result may have a column that gives it. */
static bool is_bare_pick(const struct query *query, size_t aggregate)
{
	const struct aggregate *result = &query->aggregates[aggregate];
	const struct field *field = &query->fields[query->measures[result->measure].field];

	return result->function->cell && (result->function->unit == UNIT_OF_NONE ||
	                                  (!field->numeric && field->unit_key == NO_KEY));
}

void sort_units_begin(const struct query *query, struct ranking *ranking, size_t count)
{
	size_t first = ranking_hide_cells(ranking, count);

	for (size_t i = 0; i < ranking->order.count; i++) {
		struct row_key *key = &ranking->order.keys[i];
		size_t result = key->column - query->key_count;

		if (key->column >= query->key_count && result < count &&
		    key->order.rule == ORDER_JUDGED &&
		    (query->pivots || !is_bare_pick(query, result)))
			key->unit_column = first + result;
	}
}

static const char *one_spelling(struct text unit)
{
	return unit.size > 0 ? unit_of(unit)->twin->name.data : "1";
}

void sort_units_write(const struct function *function, struct text unit, struct text other,
                      struct buffer *row)
{
	if (function->unit == UNIT_OF_SQUARE && unit.size > 0)
		buffer_printf(row, "%s^2\t", one_spelling(unit));
	else if (function->unit == UNIT_OF_BOTH && other.size > 0)
		buffer_printf(row, "%s/%s\t", one_spelling(unit), one_spelling(other));
	else
		row_cell(row, function->unit == UNIT_OF_NONE ? text_of("") : unit);
}
