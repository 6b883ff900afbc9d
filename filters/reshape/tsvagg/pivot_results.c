#include "filters/reshape/tsvagg/results.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/reshape/tsvagg/sort_units.h"

/* A pivot's cells, and the keys of its rows. */
struct sheet {
	const struct query *query;
	struct pivot *pivot;
	const struct groups *rows;
	bool *is_converted;       /* for each column; NULL if none is */
	struct pivot *sort_units; /* the hidden cell of each cell; NULL if none is needed */
};

static size_t add_column(struct pivot *pivot, struct text name)
{
	if (!dictionary_add_new(&pivot->columns, name))
		die("the pivot would make two columns called %s", quote(name).string);
	return pivot->columns.count - 1;
}

static void mark_converted(struct sheet *sheet, size_t column)
{
	if (!sheet->is_converted)
		sheet->is_converted =
			allocate(sheet->pivot->columns.count, sizeof *sheet->is_converted);
	sheet->is_converted[column] = true;
}

static void name_results(const struct query *query, const struct dictionary *values,
                         struct pivot *pivot)
{
	struct buffer name = {0};

	for (size_t i = 0; i < values->count * query->aggregate_count; i++) {
		buffer_set(&name, dictionary_key(values, i / query->aggregate_count));
		if (query->aggregate_count > 1) {
			buffer_add_byte(&name, '_');
			query_name_result(query, i % query->aggregate_count, &name);
		}
		add_column(pivot, buffer_text(&name));
	}
	buffer_free(&name);
}

static void note_unit(struct sheet *sheet, const struct answer *answer, size_t aggregate,
                      size_t column)
{
	const struct query *query = answer->query;
	size_t field = query->measures[query->aggregates[aggregate].measure].field;

	if (!answer->plan || !unit_plan_is_mixed(answer->plan, field) ||
	    !aggregate_has_unit_of(query, aggregate, field))
		return;
	const struct unit *unit = answer_unit(answer, field);
	pivot_set_unit(sheet->pivot, unit_name(unit));
	if (unit && unit == unit->base)
		mark_converted(sheet, column);
}

/* Lays the groups, whose last key is the pivot column, out as cells. */
static void spread_results(struct results *results, struct groups *rows, struct sheet *sheet)
{
	const struct query *query = sheet->query;
	const struct groups *groups = &results->tally->groups;
	unsigned trouble = 0;

	name_results(query, &groups->columns[query->key_count], sheet->pivot);
	results_survey(results);
	for (size_t group = 0; group < groups->count; group++) {
		struct answer answer = results_answer(results, group);
		size_t row = groups_import(rows, groups, group);
		size_t column =
			groups_key_number(groups, group, query->key_count) * query->aggregate_count;

		for (size_t i = 0; i < query->aggregate_count; i++, column++) {
			answer_write(&answer, i, pivot_place(sheet->pivot, row, column));
			note_unit(sheet, &answer, i, column);
			if (sheet->sort_units)
				results_write_unit(results, &answer, group, i,
				                   pivot_place(sheet->sort_units, row, column));
		}
		trouble |= answer.trouble;
		if (!results->is_trial)
			state_clear(query, answer.state);
	}
	answer_warn(results->is_trial ? 0 : trouble);
}

static struct whereabouts whereabouts_of(const struct results *results,
                                         const struct pivot_cell *cell)
{
	const struct tally *tally = results->tally;
	size_t key = results->plan.metric_key;

	if (key >= tally->query->key_count)
		return (struct whereabouts){key == NO_METRIC ? 0 : cell->column, cell->column};
	return (struct whereabouts){groups_key_number(&tally->groups, cell->row, key),
	                            cell->column};
}

static bool is_number(struct text cell)
{
	struct number number;

	return parse_find_point(cell) > 0 ||
	       (parse_cell(cell, '.', &number) && number_present(number));
}

static void survey_cells(struct results *results, const struct unit *const *units)
{
	struct unit_plan *plan = &results->plan;

	if (results_sorts_metrics(results))
		plan->metric_key = NO_METRIC;
	for (struct pivot_cell cell = {&results->tally->pivot}; pivot_next_cell(&cell);) {
		if (!units[cell.unit] || !is_number(cell.text))
			continue;
		unit_plan_begin_group(plan);
		if (!unit_plan_meet(plan, plan->query->first_value, whereabouts_of(results, &cell),
		                    units[cell.unit]))
			die("%s", plan->clash);
	}
}

/* Makes `converted` the sheet's pivot, if the cells that were taken as they are differ in scale. */
static void convert_cells(struct results *results, struct sheet *sheet, struct pivot *converted)
{
	const struct pivot *pivot = sheet->pivot;
	const size_t field = sheet->query->first_value;
	const struct unit **units = allocate(pivot->unit_names.count, sizeof(struct unit *));

	for (size_t i = 0; i < pivot->unit_names.count; i++)
		units[i] = unit_of(dictionary_key(&pivot->unit_names, i));
	if (pivot->unit_names.count > 2 && results->plan.sources[field])
		survey_cells(results, units);
	if (unit_plan_is_mixed(&results->plan, field)) {
		sheet->pivot = converted;
		free(dictionary_add_all(&converted->columns, &pivot->columns));
	}
	for (struct pivot_cell cell = {pivot};
	     sheet->pivot == converted && pivot_next_cell(&cell);) {
		const struct unit_mix *mix = unit_plan_find(
			&results->plan, field, whereabouts_of(results, &cell), units[cell.unit]);

		row_cell_in(pivot_place(converted, cell.row, cell.column), cell.text,
		            units[cell.unit], mix ? mix->unit : NULL);
		pivot_set_unit(converted, unit_name(mix ? mix->unit : NULL));
		if (mix && mix->is_mixed)
			mark_converted(sheet, cell.column);
	}
	free((void *)units);
}

/* For cells that were taken as they are. */
static void list_sort_units(const struct sheet *sheet)
{
	size_t key = sheet->query->fields[sheet->query->first_value].unit_key;

	for (struct pivot_cell cell = {sheet->pivot}; pivot_next_cell(&cell);)
		row_cell(pivot_place(sheet->sort_units, cell.row, cell.column),
		         key == NO_KEY ? pivot_unit_name(&cell)
		                       : groups_key(sheet->rows, cell.row, key));
}

/* The number of each row's unit, or NULL if some row has several. The caller frees them. */
static uint16_t *units_of_rows(const struct sheet *sheet)
{
	uint16_t *units = allocate(sheet->rows->count, sizeof *units);

	for (struct pivot_cell cell = {sheet->pivot}; pivot_next_cell(&cell);) {
		if (cell.unit == 0)
			continue;
		if (units[cell.row] != 0 && units[cell.row] != cell.unit) {
			free(units);
			return NULL;
		}
		units[cell.row] = (uint16_t)cell.unit;
	}
	return units;
}

static void add_unit_of_each_column(struct sheet *sheet)
{
	struct pivot *pivot = sheet->pivot, added = {0};
	size_t count = pivot->columns.count, *columns = allocate(count, sizeof *columns);
	uint32_t *rows = allocate(sheet->rows->count, sizeof *rows);
	struct buffer name = {0};

	for (size_t i = 0; i < count; i++)
		if (sheet->is_converted[i]) {
			buffer_set(&name, dictionary_key(&pivot->columns, i));
			buffer_add_string(&name, "_unit");
			add_column(pivot, buffer_text(&name));
			columns[i] = add_column(&added, buffer_text(&name));
		}
	for (struct pivot_cell cell = {pivot}; pivot_next_cell(&cell);) {
		rows[cell.row] = (uint32_t)cell.row;
		if (sheet->is_converted[cell.column])
			row_cell(pivot_place(&added, cell.row, columns[cell.column]),
			         pivot_unit_name(&cell));
	}
	pivot_merge(pivot, &added, rows);
	pivot_free(&added);
	buffer_free(&name);
	free(columns);
	free(rows);
}

/* A last column `unit` if that can speak for each row, and else COL_unit for each converted COL. */
static void add_units(struct sheet *sheet)
{
	struct pivot *pivot = sheet->pivot;
	uint16_t *units = units_of_rows(sheet);

	if (!units) {
		add_unit_of_each_column(sheet);
		return;
	}
	size_t column = add_column(pivot, text_of("unit"));
	for (size_t row = 0; row < sheet->rows->count; row++)
		row_cell(pivot_place(pivot, row, column),
		         dictionary_key(pivot_unit_names(pivot), units[row]));
	free(units);
}

static void check_cells(const struct query *query, const struct groups *rows, struct pivot *pivot)
{
	struct buffer cell = {0};
	size_t row, column;

	if (pivot_link(pivot, rows->count, &row, &column))
		return;
	for (size_t i = 0; i <= query->key_count; i++) {
		struct text key = i < query->key_count ? groups_key(rows, row, i)
		                                       : dictionary_key(&pivot->columns, column);

		buffer_printf(&cell, "%s%s=%s", i > 0 ? ", " : "", query->fields[i].name,
		              quote(key).string);
	}
	die("two values for the cell %s; add to -g what tells them apart, or join them with -a",
	    buffer_string(&cell));
}

static void begin_pivot(const struct query *query, const struct pivot *pivot,
                        struct ranking *ranking)
{
	const char *column = query->fields[query->key_count].name;
	struct dictionary names = results_names(query);

	for (size_t i = 0; i < pivot->columns.count; i++) {
		struct text name = dictionary_key(&pivot->columns, i);

		if (name.size == 0)
			die("an empty %s cannot name a column; leave those rows out with "
			    "-w '{%s}!='",
			    column, column);
		if (!dictionary_add_new(&names, name))
			die("the pivot would make two columns called %s", quote(name).string);
	}
	ranking_begin(ranking, &names);
	dictionary_free(&names);
}

static void write_sheet(struct sheet *sheet, const char *fill, struct ranking *ranking)
{
	struct buffer filler = {0}, line = {0};
	struct pivot *units = sheet->sort_units;

	if (units)
		free(dictionary_add_all(&units->columns, &sheet->pivot->columns));
	if (sheet->is_converted)
		add_units(sheet);
	check_cells(sheet->query, sheet->rows, sheet->pivot);
	begin_pivot(sheet->query, sheet->pivot, ranking);
	if (units) {
		check_cells(sheet->query, sheet->rows, units);
		sort_units_begin(sheet->query, ranking, units->columns.count);
	}
	cell_escape(&filler, text_of(fill));
	for (size_t row = 0; row < sheet->rows->count; row++) {
		line.size = 0;
		groups_write_keys(sheet->rows, row, &line);
		pivot_write(sheet->pivot, row, buffer_text(&filler), &line);
		if (units)
			pivot_write(units, row, text_of(""), &line);
		row_end(&line);
		ranking_add(ranking, buffer_text(&line));
	}
	buffer_free(&filler);
	buffer_free(&line);
}

void results_write_pivot(struct results *results)
{
	struct tally *tally = results->tally;
	struct pivot made = {0}, sort_units = {0};
	struct groups rows;
	struct sheet sheet = {tally->query, &tally->pivot, &tally->groups};

	groups_init(&rows, tally->query->key_count);
	if (sort_units_are_needed(&results->plan, results->ranking, query_has_units(tally->query)))
		sheet.sort_units = &sort_units;
	if (query_takes_cells(tally->query)) {
		convert_cells(results, &sheet, &made);
		if (sheet.sort_units)
			list_sort_units(&sheet);
	} else {
		sheet.pivot = &made;
		sheet.rows = &rows;
		spread_results(results, &rows, &sheet);
	}
	write_sheet(&sheet, results->fill, results->ranking);
	free(sheet.is_converted);
	pivot_free(&made);
	pivot_free(&sort_units);
	groups_free(&rows);
}
