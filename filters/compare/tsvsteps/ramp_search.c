/* The search for ramps among the stairs of a partition, in linear time. */
#include "filters/compare/tsvsteps/ramps.h"

#include <string.h>

#include "common/base/memory.h"

enum { LOOKAHEAD = 6 }; /* stairs that may be added to a ramp in vain */

/* The more stairs a ramp has taken in, the likelier it is that the next belongs to it too. */
static const double stair_cost = 3, most_stair_cost = 100;
static const double hopeless = 60; /* so far below the best gain, more stairs will not help */

/* Weighted sums of the night t and the value y, over all nights before some night. */
struct sums {
	double w, t, tt, y, ty;
};

/* Running sums from the night `origin` on, in which t and y count from that night and `level`. */
struct search {
	const struct model *model;
	size_t origin;
	double level;
	struct sums *sums;
	size_t count, capacity;
};

/* A steep ramp is far from its stairs, but not from its neighbours. */
static bool is_outlier(const struct model *model, size_t night, double level)
{
	double value = model->values[night], limit = BAD_NIGHT * model->deviations[night];
	double around[5];

	if (fabs(value - level) <= limit)
		return false;
	size_t first = night < 2 ? 0 : night - 2;
	first = first + 5 <= model->count ? first : model->count - 5;
	memcpy(around, model->values + first, sizeof around);
	return fabs(value - quantile_median_double(around, 5)) > limit;
}

static void search_extend(struct search *search, struct stretch stair)
{
	const struct model *model = search->model;
	size_t count = stair.end - search->origin;

	if (count >= search->capacity) {
		search->capacity = 2 * count;
		search->sums = reallocate(search->sums, search->capacity, sizeof *search->sums);
	}
	if (search->count == 0)
		search->sums[0] = (struct sums){0};
	struct sums sums = search->sums[search->count];
	for (size_t i = search->count; i < count; i++) {
		size_t night = search->origin + i;
		double t = (double)i, y = model->values[night] - search->level;
		double w = 1 / (model->deviations[night] * model->deviations[night]);

		if (!is_outlier(model, night, stair.level))
			sums = (struct sums){sums.w + w, sums.t + w * t, sums.tt + w * t * t,
			                     sums.y + w * y, sums.ty + w * t * y};
		search->sums[i + 1] = sums;
	}
	search->count = count;
}

/* A ramp in a search's own nights, with how much less it costs than one level does. */
struct fit {
	long start, foot, top, end;
	double gain, slope, level;
};

/* Least squares of y on the ramp's shape, which is 0 up to its foot and constant from its top. */
static struct fit fit_at(const struct sums *sums, struct fit fit, long foot, long top)
{
	if (foot < fit.start || top >= fit.end || top - foot < LEAST_RAMP)
		return (struct fit){.gain = -HUGE_VAL};
	const struct sums *first = &sums[fit.start], *low = &sums[foot], *high = &sums[top];
	const struct sums *end = &sums[fit.end];
	double a = (double)foot, height = (double)(top - foot);
	double w = high->w - low->w, t = high->t - low->t, rest = end->w - high->w;
	double shape = t - a * w + height * rest;
	double squares = high->tt - low->tt - 2 * a * t + a * a * w + height * height * rest;
	double products = high->ty - low->ty - a * (high->y - low->y) + height * (end->y - high->y);
	double weight = end->w - first->w, total = end->y - first->y;
	double spread = squares * weight - shape * shape;

	if (!(spread > 0))
		return (struct fit){.gain = -HUGE_VAL};
	products = products * weight - shape * total;
	fit.foot = foot;
	fit.top = top;
	fit.slope = products / spread;
	fit.level = (total - fit.slope * shape) / weight;
	fit.gain = fit.slope * products / weight;
	return fit;
}

/* Moves the corners that are free, by ever smaller strides, while that gains. */
static struct fit climb(const struct sums *sums, struct fit fit, long foot_is_free,
                        long top_is_free)
{
	for (long stride = (fit.end - fit.start) / 2; stride > 0 && fit.gain > -HUGE_VAL;) {
		struct fit from = fit;

		for (long foot = -foot_is_free; foot <= foot_is_free; foot++)
			for (long top = -top_is_free; top <= top_is_free; top++) {
				struct fit next = fit_at(sums, from, from.foot + foot * stride,
				                         from.top + top * stride);

				fit = next.gain > fit.gain ? next : fit;
			}
		stride /= fit.gain > from.gain ? 1 : 2;
	}
	return fit;
}

/* How much less the stairs cost than one level does. */
static double gain_of_stairs(const struct search *search, struct fit span,
                             const struct stretch *first, const struct stretch *last)
{
	const struct sums *start = &search->sums[span.start], *from = start;
	double cuts = (double)(last - first);
	double gain = -CUT_COST * cuts - fmin(stair_cost * cuts, most_stair_cost) * (cuts - 1);

	for (const struct stretch *stair = first; stair <= last; stair++) {
		const struct sums *to = &search->sums[stair->end - search->origin];

		gain += to->w > from->w ? pow(to->y - from->y, 2) / (to->w - from->w) : 0;
		from = to;
	}
	return gain - (from->w > start->w ? pow(from->y - start->y, 2) / (from->w - start->w) : 0);
}

static struct fit cheaper(struct fit simple, struct fit other, double extra_cost)
{
	other.gain -= extra_cost;
	return other.gain > simple.gain ? other : simple;
}

/* The best ramp through some stairs. Its gain is over them, with its corners paid for. */
static struct fit fit_stairs(const struct search *search, const struct stretch *first,
                             const struct stretch *last)
{
	long start = first->start > search->origin ? (long)(first->start - search->origin) : 0;
	struct fit span = {start, .end = (long)(last->end - search->origin)};
	double cost = gain_of_stairs(search, span, first, last) + SLOPE_COST;
	struct fit line = fit_at(search->sums, span, span.start, span.end - 1);
	struct fit loose = climb(search->sums, line, true, true);

	if (loose.gain <= cost) {
		loose.gain -= cost;
		return loose;
	}
	struct fit ended = cheaper(climb(search->sums, line, false, true), loose, CORNER_COST);
	struct fit open = cheaper(line, climb(search->sums, line, true, false), CORNER_COST);
	struct fit best = cheaper(open, ended, CORNER_COST);

	best.gain -= cost;
	return best;
}

/* The best ramp that begins in the stair `*stair` or soon after, which moves on to its last. */
static struct fit fit_from(struct search *search, const struct stretch **stair)
{
	const struct stretches *stairs = &search->model->levels;
	const struct stretch *first = *stair, *end = stairs->items + stairs->count;
	struct fit best = {0};

	for (const struct stretch *last = first; last < end && last <= *stair + LOOKAHEAD; last++) {
		search_extend(search, *last);
		struct fit fit = fit_stairs(search, first, last);

		if (fit.gain > best.gain) {
			best = fit;
			*stair = last;
		}
		if (fit.end > 0 && fit.gain < best.gain - hopeless)
			break;
	}
	for (const struct stretch *it = first + 1; it <= *stair && it <= first + LOOKAHEAD; it++) {
		struct fit fit = fit_stairs(search, it, *stair);

		best = fit.gain > best.gain ? fit : best;
	}
	return best;
}

struct ramps ramps_propose(const struct model *model)
{
	const struct stretch *stair = model->levels.items, *end = stair + model->levels.count;
	struct search search = {model};
	struct ramps ramps = {0};

	while (stair < end && model->count > LEAST_RAMP) {
		size_t origin = search.origin > stair->start ? search.origin : stair->start;

		search = (struct search){model,       origin, stair->level,
		                         search.sums, 0,      search.capacity};
		struct fit fit = fit_from(&search, &stair);
		if (fit.gain <= 0) {
			stair++;
			continue;
		}
		/* The next may begin on the level at which this one ends. */
		search.origin = origin + (size_t)fit.top;
		ramps_add(&ramps,
		          (struct ramp){origin + (size_t)fit.foot,
		                        search.origin,
		                        fit.slope,
		                        0,
		                        {origin + (size_t)fit.start, origin + (size_t)fit.end,
		                         search.level + fit.level}});
	}
	free(search.sums);
	return ramps;
}
