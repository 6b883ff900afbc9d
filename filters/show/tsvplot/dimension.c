#include "filters/show/tsvplot/dimension.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/show/tsvplot/draw.h"

enum { MOST_NAMED_QUANTITIES = 20 };

static bool is_commit_hash(struct text name)
{
	for (size_t i = 0; i < name.size; i++)
		if (!strchr("0123456789abcdef", name.data[i]))
			return false;
	return name.size >= 7;
}

static bool has_digit(struct text name)
{
	for (size_t i = 0; i < name.size; i++)
		if (is_digit(name.data[i]))
			return true;
	return false;
}

static bool has_reading(const struct axis *axis)
{
	for (size_t i = 0; i < axis->cells.count && axis->scale == AXIS_OF_NAMES; i++) {
		struct text name = dictionary_key(&axis->cells, i);

		if (name.size > 0 && (!has_digit(name) || is_commit_hash(name)))
			return false;
	}
	return true;
}

/* Names that seem meant as numbers or dates are told of, or the chart would seem to be to scale. */
static void warn_of_near_values(const struct axis *axis)
{
	struct text name = {0};
	bool has_values = false;

	for (size_t i = 0; i < axis->cells.count; i++) {
		struct text cell = dictionary_key(&axis->cells, i);
		struct number number;

		if (parse_number(cell, '.', &number) || date_read(cell, DATE_PLAIN, &number))
			has_values |= number_present(number);
		else if (!name.data)
			name = cell;
	}
	if (name.data && !is_commit_hash(name) &&
	    (has_values || order_has_doubtful_dates(&axis->order)))
		warn("x is not to scale, as %s is neither a number nor a date like 2026-03-02%s",
		     quote(name).string,
		     has_values ? ""
		                : "; add a suffix such as :date=%d/%m/%Y to the column's name");
}

static bool is_unix_time(const struct order *order)
{
	return text_is(order->date_format, "%s");
}

void dimension_add_time(struct buffer *out, struct text cell, const struct order *order)
{
	struct number time;

	if (is_unix_time(order) && date_read_as(cell, "%s", &time)) {
		bool is_day = fmod(number_to_double(time), 24 * 60 * 60) == 0;

		if (date_write(out, time, is_day ? "%Y-%m-%d" : "%Y-%m-%d %H:%M:%S"))
			return;
	}
	buffer_add(out, cell);
}

static bool is_to_scale(enum spacing spacing)
{
	return spacing == SPACING_MEASURED || spacing == SPACING_USUAL;
}

/* Dates such as 03/04/2026 are read as a history's are, with the help of the rows' order. */
static void put_in_order(struct axis *axis, struct text column, enum spacing spacing)
{
	bool is_sound = axis_order(axis, column);

	if (!is_sound && order_has_doubtful_dates(&axis->order)) {
		struct axis history = {axis->cells, {axis->order.rule}};

		axis->cells = (struct dictionary){0};
		axis_free(axis);
		*axis = history;
		is_sound = axis_order_history(axis, column);
	}
	if (!is_sound && (axis->order.rule != ORDER_JUDGED || is_to_scale(spacing)))
		die("%s", axis->fault);
}

static bool keeps_rows_order(const struct axis *axis, enum spacing spacing)
{
	return axis->order.rule == ORDER_JUDGED &&
	       (spacing == SPACING_LISTED || (spacing != SPACING_SORTED && !has_reading(axis)));
}

/* 1048576 under :size is 1M, and a Unix time under :date=%s is a date. */
static void name_by_suffix(struct dimension *dimension, const struct axis *axis)
{
	if (!is_unix_time(&axis->order) && axis->order.rule != ORDER_SIZE)
		return;
	dimension->names = allocate(axis->cells.count, sizeof *dimension->names);
	for (size_t i = 0; i < axis->cells.count; i++) {
		struct text cell = dictionary_key(&axis->cells, i);
		struct buffer name = {0};
		struct number size;

		if (axis->order.rule == ORDER_SIZE && parse_number(cell, '.', &size) &&
		    number_present(size))
			buffer_add_string(&name, draw_size(number_to_double(size)).string);
		else
			dimension_add_time(&name, cell, &axis->order);
		dimension->names[i] = text_copy(buffer_text(&name));
		buffer_free(&name);
	}
}

/* Such as the middles of a heat map's bins, which may be rounded. */
static void find_pitch(struct dimension *dimension, const struct axis *axis)
{
	size_t last = axis->cells.count - 1;
	double first = number_to_double(axis->values[dimension->sorted[0]]);
	double pitch =
		(number_to_double(axis->values[dimension->sorted[last]]) - first) / (double)last;

	for (size_t i = 0; i <= last; i++)
		if (!(fabs(number_to_double(axis->values[dimension->sorted[i]]) - first -
		           (double)i * pitch) < pitch / 10))
			return;
	dimension->first = first;
	dimension->pitch = pitch;
}

static void place_one_column(struct dimension *dimension, enum spacing spacing)
{
	struct axis axis = {dimension->cells,
	                    dimension->column_count > 0 ? dimension->orders[0] : (struct order){0}};
	size_t count = axis.cells.count;

	put_in_order(&axis, buffer_text(&dimension->label), spacing);
	bool is_judged = axis.order.rule == ORDER_JUDGED,
	     is_listed = keeps_rows_order(&axis, spacing);
	bool is_named = spacing == SPACING_USUAL && is_judged && axis.unit &&
	                count <= MOST_NAMED_QUANTITIES;

	dimension->has_values = axis.scale != AXIS_OF_NAMES && !(axis.unit && is_judged);
	if (is_to_scale(spacing) && axis.scale != AXIS_OF_NAMES && !is_named) {
		dimension->kind = axis.scale;
		dimension->is_size = axis.order.rule == ORDER_SIZE;
		dimension->unit = axis.unit;
		for (size_t i = 0; i < count; i++)
			dimension->positions[i] = number_to_double(axis.values[i]);
	} else {
		if (is_to_scale(spacing) && is_judged && !is_named)
			warn_of_near_values(&axis);
		dimension->sorted = allocate(count, sizeof *dimension->sorted);
		for (uint32_t i = 0; i < count; i++)
			dimension->sorted[i] = is_listed ? i : axis.sorted[i];
		name_by_suffix(dimension, &axis);
		if (axis.scale == AXIS_OF_NUMBERS && is_judged && !axis.unit && count > 1)
			find_pitch(dimension, &axis);
	}
	axis.cells = (struct dictionary){0};
	axis_free(&axis);
}

/* For each cell, the rank of its part in one column. */
static uint32_t *rank_parts(const struct dimension *dimension, size_t column, enum spacing spacing)
{
	struct axis axis = {.order = dimension->orders[column]};
	uint32_t *ranks = allocate(dimension->cells.count, sizeof *ranks);

	for (size_t i = 0; i < dimension->cells.count; i++) {
		struct text rest = dictionary_key(&dimension->cells, i);

		for (size_t j = 0; j < column; j++)
			text_cut(&rest, '\t');
		ranks[i] = (uint32_t)dictionary_add(&axis.cells, text_cut(&rest, '\t'));
	}
	put_in_order(&axis, buffer_text(&dimension->label), spacing);
	uint32_t *positions = allocate(axis.cells.count, sizeof *positions);
	bool is_listed = keeps_rows_order(&axis, spacing);

	for (uint32_t i = 0; i < axis.cells.count; i++)
		positions[is_listed ? i : axis.sorted[i]] = i;
	/* Members that are listed keep their order within each group. */
	for (uint32_t i = 0; i < dimension->cells.count; i++)
		ranks[i] = is_listed && column > 0 ? i : positions[ranks[i]];
	free(positions);
	axis_free(&axis);
	return ranks;
}

/* Ranks are held column by column, up to a NULL. */
static int by_ranks(const void *left, const void *right, void *context)
{
	uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;

	for (uint32_t **ranks = context; *ranks; ranks++)
		if ((*ranks)[a] != (*ranks)[b])
			return (*ranks)[a] < (*ranks)[b] ? -1 : 1;
	return 0;
}

static void sort_several_columns(struct dimension *dimension, enum spacing spacing)
{
	uint32_t **ranks = allocate(dimension->column_count + 1, sizeof *ranks);

	for (size_t i = 0; i < dimension->column_count; i++)
		ranks[i] = rank_parts(dimension, i, is_to_scale(spacing) ? SPACING_EVEN : spacing);
	dimension->sorted = allocate(dimension->cells.count, sizeof *dimension->sorted);
	for (uint32_t i = 0; i < dimension->cells.count; i++)
		dimension->sorted[i] = i;
	qsort_r(dimension->sorted, dimension->cells.count, sizeof(uint32_t), by_ranks, ranks);
	for (size_t i = 0; i < dimension->column_count; i++)
		free(ranks[i]);
	free(ranks);
}

static struct text group_at(const struct dimension *dimension, size_t rank)
{
	struct text name = dimension_name_at(dimension, rank);

	return text_cut(&name, '\t');
}

void dimension_position(struct dimension *dimension, enum spacing spacing)
{
	size_t count = dimension->cells.count, gaps = 0;

	dimension->positions = allocate(count, sizeof *dimension->positions);
	if (dimension->column_count > 1)
		sort_several_columns(dimension, spacing);
	else
		place_one_column(dimension, spacing);
	/* An empty position parts one group from the next. */
	for (size_t i = 0; i < count && dimension->kind == AXIS_OF_NAMES; i++) {
		gaps += dimension->has_groups && i > 0 &&
		        !text_equal(group_at(dimension, i), group_at(dimension, i - 1));
		dimension->positions[dimension->sorted[i]] = (double)(i + gaps);
	}
}

struct text dimension_cell_at(const struct dimension *dimension, double position)
{
	size_t cell = 0;

	while (dimension->positions[cell] != position)
		cell++;
	return dictionary_key(&dimension->cells, cell);
}

static void add_description(const struct dimension *dimension, size_t rank, struct buffer *name)
{
	struct text rest = dimension_name_at(dimension, rank);
	const struct unit *unit =
		dimension->units ? dimension->units[dimension->sorted[rank]] : NULL;

	do {
		struct text cell = text_cut(&rest, '\t');

		buffer_add(name, cell.size > 0 ? cell : text_of("(empty)"));
		buffer_add_string(name, rest.size > 0 ? ", " : "");
	} while (rest.size > 0);
	if (unit)
		buffer_printf(name, " (%s)", unit->name.data);
}

void dimension_describe(const struct dimension *dimension, size_t rank, struct buffer *name)
{
	name->size = 0;
	add_description(dimension, rank, name);
}

void dimension_describe_fully(const struct dimension *dimension, size_t rank, struct buffer *name)
{
	buffer_set(name, dimension->has_values ? buffer_text(&dimension->label) : text_of(""));
	buffer_add_string(name, dimension->has_values ? " = " : "");
	add_description(dimension, rank, name);
}
