#include "filters/counters/tsvenergy/peak.h"

#include <math.h>

#include "common/base/memory.h"

/* The meters move once a millisecond, so a much shorter window shows their steps, not power. */
enum { SHORTEST_WINDOW = 10 * 1000 * 1000 }; /* nanoseconds */

/* The digits that survive the arithmetic in doubles. */
enum { PEAK_DIGITS = 13 };

/* Power as steps: each point has the watts since the one before. Before the first, there are 0. */
struct curve {
	struct sample *points;
	size_t count;
};

static double seconds_between(const struct sample *from, const struct sample *to)
{
	return (double)(to->time - from->time) / 1e9;
}

static struct curve curve_of_intervals(const struct view *view)
{
	struct curve curve = {reallocate(NULL, view->count + 1, sizeof *curve.points), 1};

	curve.points[0] = (struct sample){view->start, 0};
	for (const struct sample *sample = view->samples; sample < view->samples + view->count;
	     sample++) {
		double seconds = seconds_between(&curve.points[curve.count - 1], sample);

		if (seconds > 0)
			curve.points[curve.count++] =
				(struct sample){sample->time, sample->value / seconds};
	}
	return curve;
}

/* The gap between stamps, if the two on either side of sample `at` agree within 1%; else 0. */
static double even_gap(const struct view *view, size_t at)
{
	size_t last = at + 2 < view->count ? at + 2 : view->count - 1;
	double least = HUGE_VAL, most = 0;

	for (size_t i = at > 2 ? at - 2 : 0; i < last; i++) {
		double gap = seconds_between(&view->samples[i], &view->samples[i + 1]);

		least = gap < least ? gap : least;
		most = gap > most ? gap : most;
	}
	return most - least <= most / 100 ? most : 0;
}

/*
 * omnitrace stamps an interval at its middle, or in older versions at its end. With even gaps that
 * is all one. Otherwise each reading of the stamps has an exact formula for a mean power, and the
 * lower of the two results is never too high. 0 stands for a power that cannot be told.
 */
double peak_stamped_watts(const struct view *view, size_t at)
{
	const struct sample *sample = &view->samples[at];
	double gap = even_gap(view, at);

	/* The first value may hold the whole wait before sampling began. */
	if (at == 0 && sample->value > 2 * sample[1].value)
		return 0;
	if (gap > 0)
		return sample->value / gap;
	if (at == 0 || at == view->count - 1 || sample->time == sample[-1].time)
		return 0;
	double if_at_middle = (sample[-1].value + 2 * sample->value + sample[1].value) /
	                      (2 * seconds_between(&sample[-1], &sample[1]));
	return fmin(if_at_middle, sample->value / seconds_between(&sample[-1], sample));
}

/* The steps are halfway between the stamps, of which there must be two. */
static struct curve curve_of_stamps(const struct view *view)
{
	const struct sample *samples = view->samples;
	struct curve curve = {reallocate(NULL, view->count + 1, sizeof *curve.points),
	                      view->count + 1};
	int64_t half_gap = (samples[1].time - samples->time) / 2;

	curve.points[0] = (struct sample){samples->time - half_gap, 0};
	for (size_t i = 0; i < view->count; i++) {
		if (i + 1 < view->count)
			half_gap = (samples[i + 1].time - samples[i].time) / 2;
		curve.points[i + 1] =
			(struct sample){samples[i].time + half_gap, peak_stamped_watts(view, i)};
	}
	return curve;
}

/* Frees both. */
static struct curve add_curves(struct curve a, struct curve b)
{
	const struct sample after_the_end = {INT64_MAX, 0};
	struct curve sum = {reallocate(NULL, a.count + b.count + 1, sizeof *sum.points), 0};

	for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
		struct sample left = i < a.count ? a.points[i] : after_the_end;
		struct sample right = j < b.count ? b.points[j] : after_the_end;
		int64_t time = left.time < right.time ? left.time : right.time;

		sum.points[sum.count++] = (struct sample){time, left.value + right.value};
		i += left.time == time;
		j += right.time == time;
	}
	free(a.points);
	free(b.points);
	return sum;
}

/* By halves, since the nodes of a large job each sample at times of their own. */
static struct curve total_curve(const struct view *const *views, size_t count)
{
	if (count == 1)
		return views[0]->is_traced ? curve_of_stamps(views[0])
		                           : curve_of_intervals(views[0]);
	struct curve first = total_curve(views, count / 2);
	return add_curves(first, total_curve(views + count / 2, count - count / 2));
}

static double highest_window(struct curve curve)
{
	const struct sample *start = curve.points;
	double highest = 0, joules = 0;

	for (size_t i = 1; i < curve.count; i++) {
		const struct sample *point = &curve.points[i];

		joules += point->value * seconds_between(&point[-1], point);
		if (point->time - start->time < SHORTEST_WINDOW)
			continue;
		highest = fmax(highest, joules / seconds_between(start, point));
		start = point;
		joules = 0;
	}
	return highest;
}

struct number peak_watts(const struct view *const *views, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (view_cover(views[i]) <= 0)
			return (struct number){.kind = NUMBER_MISSING};
	struct curve curve = total_curve(views, count);
	double highest = highest_window(curve);

	free(curve.points);
	return number_round(number_from_double(highest), PEAK_DIGITS);
}
