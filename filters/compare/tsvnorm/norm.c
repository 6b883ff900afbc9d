#include "filters/compare/tsvnorm/norm.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/compare/tsvnorm/backlog.h"
#include "filters/compare/tsvnorm/geomeans.h"

/* What is known of a row. In the backlog, its numbers and then its cells follow this. */
struct row {
	struct membership membership;
	uint32_t group, size;
};

struct norm {
	const struct plan *plan;
	struct table *table;
	struct output *output;
	struct dictionary header;
	struct keys groups;
	struct geomeans geomeans;
	struct backlog backlog;

	/* A row's numbers are its values, and then any count of nodes. */
	size_t *columns, number_count;
	struct number *numbers;
	struct number *bases; /* the baseline's numbers, for each group */
	bool *has_base;
	size_t bases_capacity, has_base_capacity;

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
	norm->columns = allocate(norm->number_count, sizeof *norm->columns);
	for (size_t i = 0; i < norm->number_count; i++)
		norm->columns[i] = table_column(
			table, i < plan->values.count ? plan->values.items[i] : plan->nodes);
	for (size_t i = 0; i < plan->condition_count; i++)
		plan->conditions[i].column = table_column(table, plan->conditions[i].name);
	for (size_t i = 0; i < table->width; i++)
		dictionary_add(&norm->header, table_name(table, i));
	for (size_t i = 0; i < plan->values.count; i++)
		add_figure_names(norm, table_name(table, norm->columns[i]));
	if (plan->geomeans.count > 0)
		geomeans_init(&norm->geomeans, table, &norm->header, &plan->groups,
		              &plan->geomeans);
}

static void check_nodes(struct norm *norm)
{
	size_t last = norm->number_count - 1;

	if (norm->numbers[last].kind != NUMBER_FINITE || norm->numbers[last].digits <= 0)
		table_die(norm->table, "--efficiency needs a count above 0 in column %s, not %s",
		          quote(table_name(norm->table, norm->columns[last])).string,
		          quote(norm->table->cells[norm->columns[last]]).string);
}

static struct row read_row(struct norm *norm)
{
	struct row row = {.group = (uint32_t)keys_find(&norm->groups)};

	if (row.group >= norm->has_base_capacity) {
		norm->has_base =
			grow(norm->has_base, &norm->has_base_capacity, row.group + 1, sizeof(bool));
		norm->bases =
			grow(norm->bases, &norm->bases_capacity,
		             norm->has_base_capacity * norm->number_count, sizeof *norm->bases);
	}
	for (size_t i = 0; i < norm->number_count; i++)
		norm->numbers[i] = table_number(norm->table, norm->columns[i]);
	if (norm->plan->nodes)
		check_nodes(norm);
	if (norm->plan->geomeans.count > 0)
		row.membership = geomeans_enter(&norm->geomeans);
	return row;
}

static void make_base(struct norm *norm, size_t group)
{
	memcpy(norm->bases + group * norm->number_count, norm->numbers,
	       norm->number_count * sizeof *norm->numbers);
	norm->has_base[group] = true;
}

/* Of a figure that is empty although the row has a value. */
static void warn_of_gap(struct norm *norm, size_t group, size_t column, struct number base)
{
	/* The first row has no previous one, and running totals start from 0. */
	if (!norm->has_base[group] ||
	    (norm->plan->wanted[FIGURE_DIFFERENCE] && number_present(base)))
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
	const struct number *bases = norm->bases + row.group * norm->number_count;
	size_t column = norm->table->width, last = norm->number_count - 1;

	for (size_t i = 0; i < plan->values.count; i++)
		for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
			if (!plan->wanted[figure])
				continue;
			struct number result =
				figure_of(figure, plan->scaling,
			                  (struct point){norm->numbers[i], norm->numbers[last]},
			                  (struct point){bases[i], bases[last]});

			if (!number_present(result) && number_present(norm->numbers[i]) &&
			    !norm->warned_of_gap)
				warn_of_gap(norm, row.group, column, bases[i]);
			if (plan->geomeans.count > 0 && figure != FIGURE_DIFFERENCE)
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

/* The baseline is never ahead, so each row can go out as it comes. */
static void stream_rows(struct norm *norm)
{
	while (table_next(norm->table)) {
		struct row row = read_row(norm);

		if (norm->plan->base == BASE_FIRST && !norm->has_base[row.group])
			make_base(norm, row.group);
		copy_cells(norm->table, &norm->output->buffer);
		write_figures(norm, row);
		if (norm->plan->base == BASE_PREVIOUS)
			make_base(norm, row.group);
	}
}

static void hold_row(struct norm *norm, struct row row)
{
	struct buffer *held = &norm->backlog.latest;
	size_t start = held->size;

	buffer_add(held, (struct text){(const char *)&row, sizeof row});
	buffer_add(held, (struct text){(const char *)norm->numbers,
	                               norm->number_count * sizeof *norm->numbers});
	size_t cells = held->size;
	copy_cells(norm->table, held);
	row.size = (uint32_t)(held->size - cells);
	memcpy(held->data + start, &row, sizeof row);
	backlog_advance(&norm->backlog);
}

static void find_bases(struct norm *norm)
{
	while (table_next(norm->table)) {
		struct row row = read_row(norm);

		hold_row(norm, row);
		if (!conditions_hold(norm->plan->conditions, norm->plan->condition_count,
		                     norm->table))
			continue;
		if (norm->has_base[row.group])
			table_die(norm->table,
			          "%s has more than one baseline; add to --group or --base what "
			          "tells "
			          "the rows apart, or average repeats with tsvagg first",
			          keys_describe(&norm->groups, row.group));
		make_base(norm, row.group);
	}
}

static void check_bases(struct norm *norm)
{
	size_t count = norm->groups.groups.count, lacking = 0, first = 0;

	for (size_t group = count; group-- > 0;)
		if (!norm->has_base[group]) {
			first = group;
			lacking++;
		}
	if (lacking > 1)
		die("%s has no baseline: no row meets --base in %zu of the %zu groups",
		    keys_describe(&norm->groups, first), lacking, count);
	if (lacking > 0)
		die("%s has no baseline: none of its rows meets --base",
		    keys_describe(&norm->groups, first));
}

static void write_backlog(struct norm *norm)
{
	size_t size = norm->number_count * sizeof *norm->numbers;
	struct row row;

	for (struct text rest; backlog_take(&norm->backlog, &rest);)
		for (; rest.size > 0; rest = text_after(rest, sizeof row + size + row.size)) {
			memcpy(&row, rest.data, sizeof row);
			memcpy(norm->numbers, rest.data + sizeof row, size);
			buffer_add(&norm->output->buffer,
			           (struct text){rest.data + sizeof row + size, row.size});
			write_figures(norm, row);
		}
}

static void norm_free(struct norm *norm)
{
	dictionary_free(&norm->header);
	keys_free(&norm->groups);
	geomeans_free(&norm->geomeans);
	free(norm->columns);
	free(norm->numbers);
	free(norm->bases);
	free(norm->has_base);
}

void norm_write(const struct plan *plan, struct table *table, struct output *output)
{
	struct norm norm = {plan, table, output};

	find_columns(&norm);
	if (plan->base == BASE_BY_CONDITIONS) {
		find_bases(&norm);
		check_bases(&norm);
		geomeans_check(&norm.geomeans);
		row_header(&output->buffer, &norm.header);
		write_backlog(&norm);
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
