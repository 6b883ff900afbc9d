/* The last nights of a history, as the sides of each key; sides.h has the contract. */
#include "common/base/memory.h"
#include "common/number/quantile.h"
#include "filters/compare/rhythm.h"
#include "filters/compare/tsvdiff/sides.h"

struct window {
	const struct history *history;
	struct number *nights, *repeats;
	size_t night_capacity, repeat_capacity;
	bool has_text; /* on a night that was taken */
};

/*
 * Takes the last night off the samples, and returns the median of its repeats. It may be missing.
 */
static struct number take_night(struct window *window, struct samples *samples)
{
	const struct history *history = window->history;
	uint32_t rank = history_rank(history, &samples->items[samples->count - 1]);
	size_t count = 0;

	do {
		const struct sample *sample = &samples->items[--samples->count];
		struct number value = history->exact[sample->position.row].value;

		window->has_text |= isinf(sample->value) && !number_present(value);
		window->repeats =
			grow(window->repeats, &window->repeat_capacity, count + 1, sizeof value);
		window->repeats[count] = value;
		count += number_present(value);
	} while (history->x && samples->count > 0 &&
	         history_rank(history, &samples->items[samples->count - 1]) == rank);
	return count > 0 ? quantile_median(window->repeats, count) : (struct number){0};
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
	struct number spread = quantile_at_rank(values, count, (2 * count - 1) / 3);
	return spread.kind == NUMBER_FINITE ? number_multiply(spread, number_integer(3))
	                                    : (struct number){0};
}

/* Gathers the values of the last `count` nights, and returns how many have one. */
static size_t take_nights(struct window *window, struct samples samples, size_t count)
{
	size_t found = 0;

	for (size_t i = 0; i < count && samples.count > 0; i++) {
		window->nights = grow(window->nights, &window->night_capacity, found + 1,
		                      sizeof *window->nights);
		window->nights[found] = take_night(window, &samples);
		found += number_present(window->nights[found]);
	}
	return found;
}

/*
 * The samples up to the last that was measured, and the runs that the key has missed since. If
 * nothing tells the nights, each empty row is such a run.
 */
static struct samples measured_part(const struct history *history, size_t key, size_t *missed)
{
	struct samples samples = history->samples[key];
	const struct sample *last = last_measured(&samples);
	size_t count = last ? (size_t)(last + 1 - samples.items) : 0;

	if (history->has_latecomer || (!history->x && !history->set.is_wide && *missed == 0))
		*missed = samples.count - count;
	samples.count = count;
	return samples;
}

void sides_from_history(struct comparison *comparison, const struct history *history, size_t count,
                        bool with_margin)
{
	size_t keys = history->set.keys.count;
	struct calendar calendar = calendar_of(history);
	struct window window = {history};

	comparison->pairs = allocate(keys, sizeof *comparison->pairs);
	comparison->baselines = allocate(keys, sizeof *comparison->baselines);
	for (size_t key = 0; key < keys; key++) {
		size_t missed = calendar.missed[key];
		struct samples samples = measured_part(history, key, &missed);

		if (missed == 0 && samples.count > 0)
			side_add(&comparison->pairs[key].new,
			         &(struct reading){take_night(&window, &samples)});
		size_t found =
			take_nights(&window, samples,
		                    missed > count ? 0 : count - (missed > 0 ? missed - 1 : 0));
		comparison->baselines[key].has_text = window.has_text;
		window.has_text = false;
		if (found == 0)
			continue;
		struct number median = quantile_median(window.nights, found);
		side_add(&comparison->pairs[key].base, &(struct reading){median});
		comparison->baselines[key].nights = found;
		if (with_margin)
			comparison->baselines[key].margin =
				margin_around(median, window.nights, found);
	}
	calendar_free(&calendar);
	free(window.nights);
	free(window.repeats);
}
