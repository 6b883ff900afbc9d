#include "filters/compare/tsvdiff/window.h"

#include "common/base/memory.h"
#include "common/number/statistics.h"

void window_add(struct window *window, struct number value, size_t length)
{
	if (window->count < length) {
		window->values =
			grow(window->values, &window->capacity, window->count + 1, sizeof value);
		window->latest = window->count++;
	} else if (++window->latest == length) {
		window->latest = 0;
	}
	window->values[window->latest] = value;
}

/*
 * Three times the distance from the median that two thirds of the values stay within: about three
 * standard deviations. A bad night or two do not widen it, and a second mode does.
 */
static struct number margin_around(struct number median, struct number *values, size_t count)
{
	if (count < 2 || median.kind != NUMBER_FINITE)
		return (struct number){0};
	for (size_t i = 0; i < count; i++) {
		values[i] = number_subtract(values[i], median);
		values[i].digits *= number_sign(values[i]);
	}
	qsort(values, count, sizeof *values, number_order);
	struct number spread = values[(2 * count - 1) / 3];
	return spread.kind == NUMBER_FINITE ? number_multiply(spread, number_integer(3))
	                                    : (struct number){0};
}

struct window_summary window_finish(struct window *window, bool with_margin)
{
	struct number *values = window->values;
	struct window_summary summary = {.latest = values[window->latest]};

	for (size_t i = 0; i < window->count; i++)
		if (i != window->latest && number_present(values[i]))
			values[summary.count++] = values[i];
	qsort(values, summary.count, sizeof *values, number_order);
	if (summary.count > 0)
		summary.median = statistics_interpolate(
			values[(summary.count - 1) / 2], values[summary.count / 2],
			number_finite(summary.count % 2 ? 0 : 5, -1));
	if (with_margin)
		summary.margin = margin_around(summary.median, values, summary.count);
	free(values);
	*window = (struct window){0};
	return summary;
}
