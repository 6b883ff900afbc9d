#include "filters/compare/tsvnorm/norm.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/spill_buffer.h"
#include "common/table/rescale.h"
#include "filters/compare/tsvnorm/baselines.h"
#include "filters/compare/tsvnorm/geomeans.h"

/* What is known of a row. Where it is held, its quantities and then its cells follow this. */
struct row {
	struct membership membership;
	uint32_t group, size;
};

/* A column of numbers. Its unit is in another column, or in its name, or nowhere. */
struct operand {
	size_t column, unit_column;
	const struct unit *unit;
	struct unit_cache units;
};

struct norm {
	const struct plan *plan;
	struct table *table;
	struct output *output;
	struct dictionary header;
	struct keys groups;
	struct geomeans geomeans;
	struct rescaling rescaling; /* for differences, which have a unit */
	struct spill_buffer held;

	/* A row's numbers are its values, and then any count of nodes. Each group has as many. */
	struct operand *operands;
	size_t number_count;
	struct quantity *numbers;
	struct baselines baselines;
	uint32_t *benchmarks; /* of each group, under --geomean */
	size_t benchmark_capacity;

	bool warned_of_gap;
	uint64_t rounded_count;
};

static void add_figure_names(struct norm *norm, struct text value)
{
	struct buffer name = {0};

	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
		buffer_set(&name, value);
		buffer_add_string(&name, figure_endings[figure]);
		if (norm->plan->wanted[figure] &&
		    !dictionary_add_new(&norm->header, buffer_text(&name)))
			table_die(norm->table, "there would be two columns %s",
			          quote(buffer_text(&name)).string);
	}
	buffer_free(&name);
}

static void find_columns(struct norm *norm)
{
	const struct plan *plan = norm->plan;
	struct table *table = norm->table;

	keys_init(&norm->groups, table, &plan->groups);
	norm->number_count = plan->values.count + (plan->nodes != NULL);
	norm->numbers = allocate(norm->number_count, sizeof *norm->numbers);
	norm->operands = allocate(norm->number_count, sizeof *norm->operands);
	norm->baselines = (struct baselines){norm->number_count, plan->wanted[FIGURE_SHARE]};
	norm->rescaling = (struct rescaling){table, names_find(&table->names, "metric")};
	for (size_t i = 0; i < plan->values.count; i++) {
		size_t column = table_column(table, plan->values.items[i]);

		norm->operands[i] = (struct operand){column, unit_column_of(&table->names, column),
		                                     unit_in_name(table_name(table, column))};
		norm->baselines.has_units |= norm->operands[i].unit_column != TABLE_ABSENT;
		if (plan->wanted[FIGURE_DIFFERENCE])
			rescaling_add(&norm->rescaling, column);
	}
	baselines_make_room(&norm->baselines, 0); /* so that its arrays are never null */
	if (plan->nodes)
		norm->operands[plan->values.count] =
			(struct operand){table_column(table, plan->nodes), TABLE_ABSENT};
	for (size_t i = 0; i < plan->condition_count; i++)
		plan->conditions[i].column = table_column(table, plan->conditions[i].name);
	for (size_t i = 0; i < table->width; i++)
		dictionary_add(&norm->header, table_name(table, i));
	for (size_t i = 0; i < plan->values.count; i++)
		add_figure_names(norm, table_name(table, norm->operands[i].column));
	if (plan->geomeans.count > 0)
		geomeans_init(&norm->geomeans, table, &norm->header, &plan->groups,
		              &plan->geomeans);
}

static void check_nodes(struct norm *norm)
{
	size_t last = norm->number_count - 1;

	if (norm->numbers[last].number.kind != NUMBER_FINITE ||
	    norm->numbers[last].number.digits <= 0)
		table_die(norm->table, "--efficiency needs a count above 0 in column %s, not %s",
		          quote(table_name(norm->table, norm->operands[last].column)).string,
		          quote(norm->table->cells[norm->operands[last].column]).string);
}

static void read_numbers(struct norm *norm)
{
	for (size_t i = 0; i < norm->number_count; i++) {
		struct operand *operand = &norm->operands[i];

		norm->numbers[i].number = table_number(norm->table, operand->column);
		norm->numbers[i].unit =
			operand->unit_column == TABLE_ABSENT
				? operand->unit
				: unit_look_up(&operand->units,
		                               norm->table->cells[operand->unit_column]);
	}
}

static struct row read_row(struct norm *norm)
{
	struct row row = {.group = (uint32_t)keys_find(&norm->groups)};

	if (row.group >= norm->baselines.capacity)
		baselines_make_room(&norm->baselines, row.group);
	read_numbers(norm);
	if (norm->baselines.has_units)
		baselines_check_kinds(&norm->baselines, row.group, norm->numbers, norm->table);
	if (norm->plan->nodes)
		check_nodes(norm);
	if (norm->plan->geomeans.count > 0) {
		row.membership = geomeans_enter(&norm->geomeans);
		if (row.group >= norm->benchmark_capacity)
			norm->benchmarks = grow(norm->benchmarks, &norm->benchmark_capacity,
			                        row.group + 1, sizeof *norm->benchmarks);
		norm->benchmarks[row.group] = row.membership.benchmark;
	}
	return row;
}

/* Of a figure that is empty although the row has a value. */
static void warn_of_gap(struct norm *norm, size_t group, size_t column, enum figure figure,
                        struct number base)
{
	/* The first row has no previous one, and running totals start from 0. */
	if (figure != FIGURE_SHARE &&
	    (!norm->baselines.has_base[group] ||
	     (norm->plan->wanted[FIGURE_DIFFERENCE] && number_present(base))))
		return;
	warn("%s has empty cells, first in %s, where %s",
	     quote(dictionary_key(&norm->header, column)).string,
	     keys_describe(&norm->groups, group),
	     number_present(base) ? "it would divide by 0, or inf by inf"
	                          : "the baseline has no value");
	norm->warned_of_gap = true;
}

/* Ends a row whose own cells are in the output. */
static void write_figures(struct norm *norm, struct row row)
{
	const struct plan *plan = norm->plan;
	size_t column = norm->table->width, last = norm->number_count - 1;

	for (size_t i = 0; i < plan->values.count; i++)
		for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
			if (!plan->wanted[figure])
				continue;
			struct point own = {norm->numbers[i].number, norm->numbers[last].number,
			                    norm->numbers[i].unit};
			struct point base =
				baselines_reference(&norm->baselines, row.group, i, figure);
			struct number result = figure_of(figure, plan->scaling, own, base);

			if (!number_present(result) && number_present(own.value) &&
			    !norm->warned_of_gap)
				warn_of_gap(norm, row.group, column, figure, base.value);
			if (plan->geomeans.count > 0 && figure < FIGURE_DIFFERENCE)
				geomeans_add(&norm->geomeans, row.membership, column, result);
			norm->rounded_count += result.rounded;
			row_number(&norm->output->buffer, result);
			column++;
		}
	output_end_row(norm->output);
}

static void copy_cells(const struct table *table, struct buffer *to)
{
	for (size_t i = 0; i < table->width; i++)
		row_padded_cell(to, table->cells[i]);
}

/* Under --base first and previous, a baseline is never ahead of its row. */
static void finish_row(struct norm *norm, struct row row)
{
	if (norm->plan->base == BASE_FIRST && !norm->baselines.has_base[row.group])
		baselines_set(&norm->baselines, row.group, norm->numbers);
	write_figures(norm, row);
	if (norm->plan->base == BASE_PREVIOUS)
		baselines_set(&norm->baselines, row.group, norm->numbers);
}

static void stream_rows(struct norm *norm)
{
	while (table_next(norm->table)) {
		rescaling_apply(&norm->rescaling);
		struct row row = read_row(norm);
		copy_cells(norm->table, &norm->output->buffer);
		finish_row(norm, row);
	}
}

/* How much of a quantity is held. Without a column of units, all rows have the same unit. */
static size_t held_size(const struct norm *norm)
{
	return norm->baselines.has_units ? sizeof(struct quantity)
	                                 : offsetof(struct quantity, unit);
}

static void hold_row(struct norm *norm, struct row row)
{
	struct buffer *held = &norm->held.tail;
	size_t start = held->size;

	buffer_add(held, TEXT_OF_OBJECT(row));
	for (size_t i = 0; i < norm->number_count; i++)
		buffer_add(held, (struct text){(const char *)&norm->numbers[i], held_size(norm)});
	size_t cells = held->size;
	copy_cells(norm->table, held);
	row.size = (uint32_t)(held->size - cells);
	memcpy(held->data + start, &row, sizeof row);
	spill_buffer_advance(&norm->held);
}

static void hold_rows(struct norm *norm)
{
	const struct plan *plan = norm->plan;

	while (table_next(norm->table)) {
		struct row row = read_row(norm);

		hold_row(norm, row);
		rescaling_survey(&norm->rescaling);
		if (plan->wanted[FIGURE_SHARE])
			baselines_add(&norm->baselines, row.group, norm->numbers,
			              plan->values.count);
		if (plan->base != BASE_BY_CONDITIONS ||
		    !conditions_hold(plan->conditions, plan->condition_count, norm->table))
			continue;
		if (norm->baselines.has_base[row.group])
			table_die(norm->table,
			          "%s has more than one baseline; add to --group or --base what "
			          "tells the rows apart, or average repeats with tsvagg first",
			          keys_describe(&norm->groups, row.group));
		baselines_set(&norm->baselines, row.group, norm->numbers);
	}
}

static void check_bases(struct norm *norm)
{
	size_t count = norm->groups.groups.count, lacking = 0, first = 0;

	for (size_t group = count; group-- > 0;)
		if (!norm->baselines.has_base[group]) {
			first = group;
			lacking++;
			if (norm->benchmarks)
				geomeans_leave_out(&norm->geomeans, norm->benchmarks[group]);
		}
	if (norm->plan->keeps_baseless || norm->plan->drops_baseless)
		return;
	if (lacking > 1)
		die("%s has no baseline: no row meets --base in %zu of the %zu groups; --left "
		    "keeps such groups and --inner drops them",
		    keys_describe(&norm->groups, first), lacking, count);
	if (lacking > 0)
		die("%s has no baseline: none of its rows meets --base; --left keeps such a group "
		    "and --inner drops it",
		    keys_describe(&norm->groups, first));
}

/* Makes held cells the table's row again, to convert it. */
static void write_rescaled(struct norm *norm, struct text cells)
{
	uint64_t nan_count = norm->table->nan_count;

	for (size_t i = 0; i < norm->table->width; i++)
		norm->table->cells[i] = text_cut(&cells, '\t');
	rescaling_apply(&norm->rescaling);
	read_numbers(norm);
	norm->table->nan_count = nan_count;
	copy_cells(norm->table, &norm->output->buffer);
}

static bool take_held_numbers(struct norm *norm, struct spill_reader *reader)
{
	for (size_t i = 0; i < norm->number_count; i++)
		if (!spill_reader_copy(reader, &norm->numbers[i], held_size(norm)))
			return false;
	return true;
}

static void write_held_rows(struct norm *norm)
{
	struct spill_reader reader = {&norm->held};
	bool drops = norm->plan->drops_baseless && norm->plan->base == BASE_BY_CONDITIONS;
	struct text cells;
	struct row row;

	while (spill_reader_copy(&reader, &row, sizeof row) && take_held_numbers(norm, &reader) &&
	       spill_reader_take(&reader, row.size, &cells)) {
		if (drops && !norm->baselines.has_base[row.group])
			continue;
		if (norm->rescaling.count > 0)
			write_rescaled(norm, cells);
		else
			buffer_add(&norm->output->buffer, cells);
		finish_row(norm, row);
	}
	spill_reader_close(&reader);
}

static void norm_free(struct norm *norm)
{
	for (size_t i = 0; i < norm->number_count; i++)
		unit_cache_free(&norm->operands[i].units);
	dictionary_free(&norm->header);
	keys_free(&norm->groups);
	baselines_free(&norm->baselines);
	geomeans_free(&norm->geomeans);
	rescaling_free(&norm->rescaling);
	free(norm->operands);
	free(norm->numbers);
	free(norm->benchmarks);
}

void norm_write(const struct plan *plan, struct table *table, struct output *output)
{
	struct norm norm = {plan, table, output};

	find_columns(&norm);
	if (plan->base == BASE_BY_CONDITIONS || plan->wanted[FIGURE_SHARE]) {
		hold_rows(&norm);
		if (plan->base == BASE_BY_CONDITIONS)
			check_bases(&norm);
		geomeans_check(&norm.geomeans);
		row_header(&output->buffer, &norm.header);
		write_held_rows(&norm);
	} else {
		row_header(&output->buffer, &norm.header);
		stream_rows(&norm);
		geomeans_check(&norm.geomeans);
	}
	if (plan->geomeans.count > 0)
		geomeans_write(&norm.geomeans, output);
	if (norm.rounded_count > 0)
		warn("rounded %" PRIu64
		     " result%s that needed over %d digits or too large an exponent",
		     norm.rounded_count, norm.rounded_count == 1 ? "" : "s", NUMBER_DIGITS);
	norm_free(&norm);
}
