#include "filters/compare/tsvsteps/evidence.h"

#include <math.h>
#include <string.h>

#include "filters/compare/tsvsteps/robust.h"

enum {
	CLOSE = 7,      /* nights on each side that show how sharp a step is */
	NEW_NIGHTS = 6, /* for so long a step is new */
};

/*
 * What each test must reach: `once` for one try of chance, and `growth` more for each e-fold of
 * tries. They are set so that one quiet series in some hundreds shows a step.
 */
static const struct threshold {
	double once, growth;
} least_distance = {15.5, 1.5}, least_rarity = {6.5, 0.8};
static const double least_sharpness = 8;

struct sides {
	struct stretch before, after;
};

static size_t length(struct stretch stretch)
{
	return stretch.end - stretch.start;
}

static struct sides sides_of(const struct model *model, size_t step, size_t most)
{
	struct sides sides = {model->levels.items[step - 1], model->levels.items[step]};

	if (length(sides.before) > most)
		sides.before.start = sides.before.end - most;
	if (length(sides.after) > most)
		sides.after.end = sides.after.start + most;
	return sides;
}

struct estimate {
	double mean, variance; /* of that mean */
};

/* Correlated nights tell less than as many independent ones. */
static struct estimate estimate_level(const struct model *model, struct stretch side)
{
	double total = 0, weights = 0, count = 0, r = model->correlation;

	for (size_t i = side.start; i < side.end; i++)
		if (!model_is_bad(model, i)) {
			double weight = 1 / (model->deviations[i] * model->deviations[i]);

			total += weight * model->errors[i];
			weights += weight;
			count++;
		}
	if (count == 0)
		return (struct estimate){side.level, pow(model->deviations[side.start], 2)};
	double inflation =
		(1 + r) / (1 - r) - 2 * r * (1 - pow(r, count)) / (count * (1 - r) * (1 - r));
	return (struct estimate){side.level + total / weights, inflation / weights};
}

/*
 * Twice the log likelihood ratio of two levels to one, with the noise known only from the series.
 */
static double distance(const struct model *model, struct sides sides)
{
	struct estimate a = estimate_level(model, sides.before);
	struct estimate b = estimate_level(model, sides.after);
	double square = (b.mean - a.mean) * (b.mean - a.mean) / (a.variance + b.variance);

	return (double)model->count * log1p(square / (double)model->count);
}

/* The share of a side's nights that would pass for nights at the level `to`, and not `from`. */
static double share_at(const struct model *model, struct stretch side, double from, double to)
{
	size_t count = 0;

	for (size_t i = side.start; i < side.end; i++) {
		double progress = (model->values[i] - from) / (to - from);

		count += progress > 0.5 &&
		         (progress < 1.5 ||
		          fabs(model->values[i] - to) < BAD_NIGHT * model->deviations[i]);
	}
	return (double)count / (double)length(side);
}

/*
 * Noise with a second mode, or a long tail, visits another level now and then. This is minus the
 * logarithm of Chernoff's bound on the chance that `brief` is only a run of such visits.
 */
static double rarity(const struct model *model, struct stretch brief, struct stretch usual)
{
	double p = share_at(model, usual, usual.level, brief.level);
	double q = share_at(model, brief, usual.level, brief.level);

	if (q <= p)
		return 0;
	if (p == 0)
		return HUGE_VAL;
	return (double)length(brief) *
	       (q * log(q / p) + (q < 1 ? (1 - q) * log((1 - q) / (1 - p)) : 0));
}

static double median_of(const struct model *model, struct stretch side, double *scratch)
{
	memcpy(scratch, model->values + side.start, length(side) * sizeof *scratch);
	return quantile_median_double(scratch, length(side));
}

/* Between sides of at most CLOSE nights. */
static double jump(const struct model *model, struct sides sides)
{
	double scratch[CLOSE];

	return median_of(model, sides.after, scratch) - median_of(model, sides.before, scratch);
}

/*
 * The jump, in units of the noise right around it. A spell of many changes looks as a whole like
 * great and correlated noise, which would hide the steps that it is made of.
 */
static double sharpness(const struct model *model, size_t step)
{
	struct sides sides = sides_of(model, step, CLOSE);
	size_t count = length(sides.before) + length(sides.after);
	double scratch[2 * CLOSE];

	if (count < CLOSE + LEAST_NIGHTS)
		return 0;
	return fabs(jump(model, sides)) /
	       fmax(LEAST_DEVIATION,
	            robust_lagged_deviation(model->values + sides.before.start, count, scratch));
}

static double needed(struct threshold threshold, double tries)
{
	return threshold.once + threshold.growth * log(tries);
}

double evidence_strength(const struct model *model, size_t step)
{
	struct sides sides = sides_of(model, step, EVIDENCE_WINDOW);
	bool after_is_brief = length(sides.after) <= length(sides.before);
	struct stretch brief = after_is_brief ? sides.after : sides.before;
	struct stretch usual = after_is_brief ? sides.before : sides.after;

	/* Of the two steps around too few nights, the smaller goes first. */
	if (length(brief) < LEAST_NIGHTS || brief.level == usual.level)
		return -1 / (1 + fabs(brief.level - usual.level));
	/* Chance has one try at each end of a series, and one for every night in between. */
	double tries = brief.start == 0 || brief.end == model->count ? 1 : (double)model->count;
	/*
	 * A slow swell may also add up to a step long after it began, and would then fail the gate.
	 */
	double late_tries = fmax(tries, pow((double)length(sides.after) / NEW_NIGHTS, 2));
	double size = fmax(distance(model, sides) / needed(least_distance, late_tries),
	                   pow(sharpness(model, step) / least_sharpness, 2));
	return fmin(size, rarity(model, brief, usual) / needed(least_rarity, tries));
}

/* By Student's distribution, so that even a wild night leans to the nearer level. */
static double misfit(const struct model *model, size_t night, double level)
{
	double error = (model->values[night] - level) / model->deviations[night];

	return log1p(error * error / 4);
}

size_t evidence_first_night(const struct model *model, size_t step)
{
	struct sides sides = sides_of(model, step, EVIDENCE_REACH + LEAST_NIGHTS);
	size_t best = sides.after.start;
	double cost = 0, least = HUGE_VAL;

	if (length(sides.before) < LEAST_NIGHTS || length(sides.after) < LEAST_NIGHTS)
		return best;
	for (size_t night = sides.before.start + LEAST_NIGHTS;
	     night + LEAST_NIGHTS <= sides.after.end; night++) {
		if (cost < least) {
			least = cost;
			best = night;
		}
		cost += misfit(model, night, sides.before.level) -
		        misfit(model, night, sides.after.level);
	}
	return best;
}

bool evidence_is_abrupt(const struct model *model, size_t step, double slope)
{
	struct sides sides = sides_of(model, step, LEAST_NIGHTS);
	double size = sides.after.level - sides.before.level, at_once = jump(model, sides);

	return at_once / size >= 0.5 && fabs(at_once) > 2 * fabs(slope) &&
	       fabs(size) > 2 * model->deviations[sides.after.start];
}
