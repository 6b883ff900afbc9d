#include "filters/tsvdiff/window.h"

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

struct window_summary window_finish(struct window *window)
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
	free(values);
	*window = (struct window){0};
	return summary;
}
