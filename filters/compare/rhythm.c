#include "filters/compare/rhythm.h"

#include "common/base/memory.h"
#include "common/number/quantile.h"

enum { GAPS = 20, SOME_GAPS = 4 }; /* how many of the latest count; and from when one is excused */

struct rhythm {
	double usual; /* gap */
	double due;   /* the gap at which a run is overdue; 0 if the series has had only one */
	double usual_seconds; /* 0 unless the nights are dates */
};

const struct sample *last_measured(const struct samples *samples)
{
	for (size_t i = samples->count; i-- > 0;)
		if (!isnan(samples->items[i].value))
			return &samples->items[i];
	return NULL;
}

static bool all_follow_ranks(const struct history *history)
{
	for (const struct samples *it = history->samples;
	     it < history->samples + history->set.keys.count; it++)
		for (size_t i = 1; i < it->count; i++)
			if (history_rank(history, &it->items[i - 1]) >
			    history_rank(history, &it->items[i]))
				return false;
	return true;
}

/* Where each series has its commits in an order of its own, an age is the most that any gives. */
static uint32_t *find_ages(const struct history *history)
{
	const struct axis *axis = &history->axis;
	size_t count = axis->ranks ? axis->cells.count : history->round + 1;
	uint32_t *ages = allocate(count, sizeof *ages);

	if (!axis->is_given || all_follow_ranks(history)) {
		for (size_t i = 0; i < count; i++)
			ages[i] = (uint32_t)(axis->ranks ? axis->rank_count - 1 - axis->ranks[i]
			                                 : count - 1 - i);
		return ages;
	}
	for (const struct samples *it = history->samples;
	     it < history->samples + history->set.keys.count; it++)
		for (size_t i = it->count, age = 0; i-- > 1;) {
			uint32_t night = it->items[i - 1].position.night;

			age += night != it->items[i].position.night;
			ages[night] = age > ages[night] ? (uint32_t)age : ages[night];
		}
	return ages;
}

static double seconds_between(const struct axis *axis, size_t from, size_t to)
{
	double seconds =
		axis->scale == AXIS_OF_DATES
			? number_to_double(number_subtract(axis->values[to], axis->values[from]))
			: 0;

	return isnan(seconds) ? 0 : seconds;
}

/* A regular series is overdue on its next night. The less regular it is, the more grace it gets. */
static struct rhythm rhythm_of(const struct history *history, const uint32_t *ages,
                               const struct samples *samples)
{
	const struct sample *later = last_measured(samples);
	double gaps[GAPS], seconds[GAPS];
	size_t count = 0;

	for (const struct sample *it = later; it && it > samples->items && count < GAPS;) {
		size_t night = (--it)->position.night, next = later->position.night;

		if (isnan(it->value) || ages[night] <= ages[next])
			continue;
		gaps[count] = ages[night] - ages[next];
		seconds[count++] = seconds_between(&history->axis, night, next);
		later = it;
	}
	if (count == 0)
		return (struct rhythm){0};
	double longest = quantile_at_rank_double(gaps, count, count - 1 - (count >= SOME_GAPS));
	double shortest = quantile_at_rank_double(gaps, count, 0);
	return (struct rhythm){quantile_median_double(gaps, count), 2 * longest - shortest,
	                       quantile_at_rank_double(seconds, count, (count - 1) / 2)};
}

static size_t count_missed(const struct history *history, const uint32_t *ages,
                           const struct samples *samples, struct rhythm rhythm)
{
	const struct axis *axis = &history->axis;
	const struct sample *last = last_measured(samples),
			    *end = &samples->items[samples->count - 1];
	size_t night = (last ? last : end)->position.night;
	double age = ages[night];

	/* In a long table, a row with no value is a run that gave none. */
	if (!history->set.is_wide &&
	    (!last || history_rank(history, last) != history_rank(history, end)))
		return (size_t)fmax(1, age / fmax(rhythm.usual, 1) + !last);
	if (rhythm.due == 0 || age < rhythm.due || history->has_latecomer)
		return 0;
	/* Where each row has a time of its own, many may come within one night. */
	if (rhythm.usual_seconds > 0 &&
	    seconds_between(axis, night, axis->sorted[axis->cells.count - 1]) <
	            rhythm.usual_seconds / 2)
		return 0;
	return 1 + (size_t)((age - rhythm.due) / rhythm.usual);
}

struct calendar calendar_of(const struct history *history)
{
	size_t count = history->set.keys.count;
	struct calendar calendar = {find_ages(history), allocate(count, sizeof *calendar.missed)};
	struct rhythm *rhythms = allocate(count, sizeof *rhythms), slowest = {0};

	for (size_t i = 0; i < count; i++) {
		rhythms[i] = rhythm_of(history, calendar.ages, &history->samples[i]);
		slowest = rhythms[i].due > slowest.due ? rhythms[i] : slowest;
	}
	/*
	 * A series that has run only once has no rhythm yet, so it gets the slowest of the others.
	 */
	for (size_t i = 0; i < count; i++)
		if (series_is_measured(&history->set, i))
			calendar.missed[i] =
				count_missed(history, calendar.ages, &history->samples[i],
			                     rhythms[i].due > 0 ? rhythms[i] : slowest);
	free(rhythms);
	return calendar;
}

void calendar_free(struct calendar *calendar)
{
	free(calendar->ages);
	free(calendar->missed);
}
