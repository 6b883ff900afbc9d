#include "filters/profile/cube2tsv/values.h"

#include <float.h>
#include <math.h>

#include "common/base/memory.h"
#include "filters/profile/cube2tsv/rows.h"

enum form { REAL, SIGNED, UNSIGNED };

/* A counter that ran backwards is stored as a UINT64 just under 2^64, and no real count is. */
static const struct type {
	const char *name;
	enum form form;
	size_t width;
} types[] = {{"DOUBLE", REAL, 8},    {"FLOAT", REAL, 8},      {"UINT64", SIGNED, 8},
             {"INTEGER", SIGNED, 8}, {"INT64", SIGNED, 8},    {"UINT32", UNSIGNED, 4},
             {"INT32", SIGNED, 4},   {"UINT16", UNSIGNED, 2}, {"INT16", SIGNED, 2},
             {"UINT8", UNSIGNED, 1}, {"INT8", SIGNED, 1},     {NULL}};

/* Counts stay exact. */
union cell {
	int128 whole;
	long double real;
};

/* For each node, a cell for each location, or else one for their sum. */
struct matrix {
	const struct type *type;
	size_t columns;
	union cell *cells;
};

static const struct type *type_of(const struct cube_metric *metric)
{
	const struct type *type = types;

	while (type->name && !text_is(buffer_text(&metric->type), type->name))
		type++;
	return type;
}

size_t values_width(const struct cube_metric *metric)
{
	return type_of(metric)->width;
}

static union cell sum_values(const struct type *type, const struct cube_rows *rows,
                             const char *bytes, size_t count)
{
	uint64_t sign = type->form == SIGNED ? UINT64_C(1) << (8 * type->width - 1) : 0;
	long double real = 0;
	int128 whole = 0;

	for (size_t i = 0; i < count && type->form == REAL; i++) {
		uint64_t bits = rows_decode(rows, bytes + i * sizeof(double), sizeof(double));
		double value;

		memcpy(&value, &bits, sizeof value);
		real += value;
	}
	for (size_t i = 0; i < count && type->form != REAL; i++)
		whole += (int128)(rows_decode(rows, bytes + i * type->width, type->width) ^ sign) -
		         sign;
	return type->form == REAL ? (union cell){.real = real} : (union cell){.whole = whole};
}

/* A row that is not stored is 0 everywhere. */
static bool fill(struct matrix *matrix, const struct anchor *anchor, bool is_inclusive,
                 struct cube_rows *rows, struct input *data)
{
	uint32_t *order = anchor_row_order(anchor, is_inclusive);
	size_t width = matrix->type->width, summed = anchor->location_count / matrix->columns;
	const char *bytes;

	for (size_t at = 0; at < rows->count && (bytes = rows_next(rows, data, at)); at++) {
		union cell *cells = matrix->cells + order[rows->numbers[at]] * matrix->columns;

		for (size_t i = 0; i < matrix->columns; i++)
			cells[i] = sum_values(matrix->type, rows, bytes + i * width, summed);
	}
	free(order);
	return rows_end(rows, data);
}

/*
 * What is left of `whole` without the `under` that its children have. Where the two are equal but
 * for the rounding of doubles, that is 0, and no other result has digits that `whole` lacks.
 */
static struct number difference(long double whole, long double under)
{
	long double rest = whole - under, scale = fmaxl(fabsl(whole), fabsl(under));

	if (!isfinite(rest) || under == 0)
		return number_from_double((double)rest);
	if (fabsl(rest) <= 8 * DBL_EPSILON * scale)
		return number_integer(0);
	int lost = (int)log10((double)(scale / fabsl(rest)));
	return number_round(number_from_double((double)rest), lost < DBL_DIG ? DBL_DIG - lost : 1);
}

/* Children come after their parent, so from the end on each node has all of them behind it. */
static void add_column(const struct matrix *matrix, size_t column, const struct anchor *anchor,
                       bool is_inclusive, struct profile *profile, uint32_t metric)
{
	union cell *under = allocate(anchor->node_count, sizeof *under);
	bool is_real = matrix->type->form == REAL;

	for (size_t i = anchor->node_count; i-- > 0;) {
		struct cube_node node = anchor->nodes[i];
		union cell cell = matrix->cells[i * matrix->columns + column];

		profile_add(profile, anchor->locations[column], node.path, metric,
		            is_real ? difference(cell.real, under[i].real)
		                    : number_integer(cell.whole - under[i].whole));
		if (!is_inclusive || node.parent == ANCHOR_NO_PARENT)
			continue;
		if (is_real)
			under[node.parent].real += cell.real;
		else
			under[node.parent].whole += cell.whole;
	}
	free(under);
}

void values_read(const struct anchor *anchor, const struct cube_metric *metric, struct input *index,
                 struct input *data, struct profile *profile)
{
	struct matrix matrix = {type_of(metric), profile->per_rank ? anchor->location_count : 1};
	struct text unit = buffer_text(&metric->unit);
	struct cube_rows rows = {0};

	matrix.cells = allocate(anchor->node_count * matrix.columns, sizeof *matrix.cells);
	if (rows_read_index(&rows, index, anchor->node_count) &&
	    rows_begin(&rows, data, anchor->location_count * matrix.type->width) &&
	    fill(&matrix, anchor, metric->is_inclusive, &rows, data)) {
		uint32_t number = profile_metric(profile, buffer_text(&metric->name),
		                                 text_is(unit, "bytes") ? text_of("B") : unit,
		                                 PROFILE_EXCLUSIVE);

		for (size_t column = 0; column < matrix.columns; column++)
			add_column(&matrix, column, anchor, metric->is_inclusive, profile, number);
	}
	rows_free(&rows);
	free(matrix.cells);
}
