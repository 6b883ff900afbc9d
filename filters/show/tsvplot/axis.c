#include "filters/show/tsvplot/axis.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/date.h"
#include "common/number/parse.h"

static bool is_commit_hash(struct text name)
{
	for (size_t i = 0; i < name.size; i++)
		if (!strchr("0123456789abcdef", name.data[i]))
			return false;
	return name.size >= 7;
}

/* Sets `*odd` to any cell that makes names of what seem meant as numbers or dates. */
static enum scale find_values(struct axis *axis, struct text *odd)
{
	size_t numbers = 0, dates = 0;
	struct text name = {0};

	for (size_t i = 0; i < axis->cells.count; i++) {
		struct text cell = dictionary_key(&axis->cells, i);
		struct number number;

		if (parse_number(cell, '.', &number)) {
			axis->places[i] = number_to_double(number);
			numbers += number_present(number);
		} else if (date_parse(cell, &axis->places[i])) {
			dates++;
		} else if (!name.data) {
			name = cell;
		}
	}
	if (!name.data)
		return dates == 0 ? SCALE_NUMBERS : numbers == 0 ? SCALE_DATES : SCALE_NAMES;
	if (!is_commit_hash(name) &&
	    (numbers + dates > 0 || (is_digit(name.data[0]) && is_digit(text_end(name)[-1]))))
		*odd = name;
	return SCALE_NAMES;
}

/* A missing value goes last. */
static int by_value(const void *left, const void *right, void *values)
{
	size_t i = *(const size_t *)left, j = *(const size_t *)right;
	double a = ((double *)values)[i], b = ((double *)values)[j];
	int order = isnan(a) || isnan(b) ? !isnan(b) - !isnan(a) : (a > b) - (a < b);

	return order ? order : (i > j) - (i < j);
}

void axis_place(struct axis *axis, enum spacing spacing)
{
	size_t count = axis->cells.count;
	struct text odd = {0};

	axis->places = allocate(count, sizeof *axis->places);
	axis->scale = find_values(axis, &odd);
	axis->has_values = axis->scale != SCALE_NAMES;
	if (odd.data && spacing == SPACING_TRUE)
		warn("x is not to scale, as %s is neither a number nor a date like 2026-03-02%s",
		     quote(odd).string, text_find_byte(odd, ',') ? "; see --decimal-comma" : "");
	if (axis->scale != SCALE_NAMES && spacing == SPACING_TRUE)
		return;
	axis->order = allocate(count, sizeof *axis->order);
	for (size_t i = 0; i < count; i++)
		axis->order[i] = i;
	if (axis->scale != SCALE_NAMES && spacing == SPACING_SORTED)
		qsort_r(axis->order, count, sizeof *axis->order, by_value, axis->places);
	for (size_t i = 0; i < count; i++)
		axis->places[axis->order[i]] = (double)i;
	axis->scale = SCALE_NAMES;
}

void axis_place_groups(struct axis *axis)
{
	size_t count = axis->cells.count, gaps = 0;
	struct dictionary groups = {0};
	double *group_of = allocate(count, sizeof *group_of);

	axis->scale = SCALE_NAMES;
	axis->places = allocate(count, sizeof *axis->places);
	axis->order = allocate(count, sizeof *axis->order);
	for (size_t i = 0; i < count; i++) {
		struct text cell = dictionary_key(&axis->cells, i);

		group_of[i] = (double)dictionary_add(&groups, text_cut(&cell, '\t'));
		axis->order[i] = i;
	}
	qsort_r(axis->order, count, sizeof *axis->order, by_value, group_of);
	for (size_t i = 0; i < count; i++) {
		gaps += i > 0 && group_of[axis->order[i]] > group_of[axis->order[i - 1]];
		axis->places[axis->order[i]] = (double)(i + gaps);
	}
	dictionary_free(&groups);
	free(group_of);
}

struct text axis_cell_at(const struct axis *axis, double place)
{
	size_t cell = 0;

	while (axis->places[cell] != place)
		cell++;
	return dictionary_key(&axis->cells, cell);
}

void axis_describe(const struct axis *axis, size_t rank, struct buffer *name)
{
	struct text rest = axis_name_at(axis, rank);
	const char *unit = axis->units ? axis->units[axis->order[rank]] : "";

	name->size = 0;
	do {
		struct text cell = text_cut(&rest, '\t');

		buffer_add_string(name, name->size > 0 ? ", " : "");
		buffer_add(name, cell.size > 0 ? cell : text_of("(empty)"));
	} while (rest.size > 0);
	if (*unit)
		buffer_printf(name, " (%s)", unit);
}
