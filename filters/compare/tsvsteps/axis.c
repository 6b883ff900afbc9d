#include "filters/compare/tsvsteps/axis.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/date.h"
#include "common/number/parse.h"

struct mark {
	struct number place; /* first, for number_order() */
	size_t cell;
};

bool axis_place(enum axis_kind kind, struct text cell, struct number *place)
{
	double seconds;

	if (kind == AXIS_NUMBERS)
		return (parse_number(cell, '.', place) || parse_number(cell, ',', place)) &&
		       place->kind == NUMBER_FINITE;
	if (kind != AXIS_DATES || !date_parse(cell, &seconds))
		return false;
	*place = number_finite((int128)(seconds * 1e6), -6);
	return true;
}

/* Whether every cell is of the axis's kind. */
static bool place_all(const struct axis *axis, const char *name, struct mark *marks)
{
	size_t count = axis->cells.count, odd = 0, example = 0;

	for (size_t i = 0; i < count; i++) {
		marks[i].cell = i;
		if (!axis_place(axis->kind, dictionary_key(&axis->cells, i), &marks[i].place))
			example = odd++ == 0 ? i : example;
	}
	if (odd > 0 && odd < count / 2)
		warn("%s in column %s is no %s, so the rows are taken in the order given",
		     quote(dictionary_key(&axis->cells, example)).string,
		     quote(text_of(name)).string, axis->kind == AXIS_NUMBERS ? "number" : "date");
	return odd == 0;
}

/* No program writes numbers as both 1.9 and 1.10, which as numbers would go the wrong way round. */
static bool has_versions(const struct dictionary *cells)
{
	struct buffer ninth = {0};
	bool found = false;

	for (size_t i = 0; i < cells->count && !found; i++) {
		struct text cell = dictionary_key(cells, i);

		if (!text_ends(cell, ".10"))
			continue;
		buffer_set(&ninth, (struct text){cell.data, cell.size - 2});
		buffer_add_byte(&ninth, '9');
		found = dictionary_find(cells, buffer_text(&ninth)) != DICTIONARY_ABSENT;
	}
	buffer_free(&ninth);
	return found;
}

void axis_order(struct axis *axis, const char *name)
{
	size_t count = axis->cells.count;
	struct mark *marks = allocate(count, sizeof *marks);

	axis->kind = has_versions(&axis->cells) ? AXIS_TEXT : AXIS_NUMBERS;
	while (axis->kind != AXIS_TEXT && !place_all(axis, name, marks))
		axis->kind++;
	if (axis->kind != AXIS_TEXT) {
		uint32_t rank = 0;

		qsort(marks, count, sizeof *marks, number_order);
		axis->ranks = allocate(count, sizeof *axis->ranks);
		for (size_t i = 0; i < count; i++) {
			rank += i > 0 && number_compare(marks[i - 1].place, marks[i].place) != 0;
			axis->ranks[marks[i].cell] = rank;
		}
	}
	free(marks);
}
