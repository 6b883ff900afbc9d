#include "filters/compare/tsvsteps/ramps.h"

#include "common/base/memory.h"

enum { LEAST_MOVES = 9 }; /* noise makes so many in one direction on one night in millions */

/* The gains that it takes to confirm a ramp, to bend it, and to say that it is over. */
static const double least_proof = 7, bend_cost = 4, ending_cost = 16;
static const double least_variance = 0.01; /* so that a series with no noise has a cost */

void ramps_add(struct ramps *ramps, struct ramp ramp)
{
	ramps->items = grow(ramps->items, &ramps->capacity, ramps->count + 1, sizeof ramp);
	ramps->items[ramps->count++] = ramp;
}

bool ramp_continues(const struct ramp *ramp, const struct ramp *next)
{
	size_t pause = next->foot - ramp->top;

	return (ramp->slope > 0) == (next->slope > 0) &&
	       pause < LEAST_RAMP + (ramp->top - ramp->foot + next->top - next->foot) / 2;
}

/* The cuts that the ramp saves: those within its span, less those that its two ends would add. */
static double cuts_saved(const struct ramp *ramp, const struct model *model)
{
	double saved = -(double)(ramp->span.start > 0) - (double)(ramp->span.end < model->count);

	for (size_t i = 1; i < model->levels.count; i++) {
		size_t night = model->levels.items[i].start;

		saved += night + LEAST_NIGHTS > ramp->span.start &&
		         night < ramp->span.end + LEAST_NIGHTS;
	}
	return saved;
}

/* The nights of a ramp's span, which all of these arrays cover. */
struct trial {
	const double *values, *deviations;
	double *errors;
	bool *is_bad;
	size_t count;
	double most; /* the error of a night that is not bad, in deviations */
};

static const double *errors_of(const struct trial *trial, const struct ramp *ramp)
{
	for (size_t i = 0; i < trial->count; i++)
		trial->errors[i] =
			trial->values[i] - ramp->span.level - ramp_rise(ramp, ramp->span.start + i);
	return trial->errors;
}

/* Bad nights are those that are far from the ramp and from its rival alike. */
static void mark_bad_nights(struct trial *trial, const double *errors, const double *rivals,
                            double *scratch)
{
	for (size_t i = 0; i < trial->count; i++)
		scratch[i] = fabs(errors[i]) / trial->deviations[i];
	trial->most = BAD_NIGHT * fmax(1, robust_deviation(scratch, trial->count));
	for (size_t i = 0; i < trial->count; i++)
		trial->is_bad[i] =
			fmin(fabs(errors[i]), fabs(rivals[i])) > trial->most * trial->deviations[i];
}

/* Minus twice the log likelihood of errors whose size and correlation are not known. */
static double cost_of(const struct trial *trial, const double *errors)
{
	double squares = 0, products = 0, previous = 0, count = 0;

	for (size_t i = 0; i < trial->count; i++)
		if (!trial->is_bad[i]) {
			double error = errors[i] / trial->deviations[i];

			squares += error * error;
			products += error * previous;
			previous = error;
			count++;
		}
	double r = model_correlation(products, squares, 1 / count);
	double surprises = 0;
	previous = 0;
	for (size_t i = 0; i < trial->count; i++)
		if (!trial->is_bad[i]) {
			double error = errors[i] / trial->deviations[i];

			surprises += pow(fmin(fabs(error - r * previous), trial->most), 2);
			previous = error;
		}
	return count * log(fmax(surprises / count, least_variance));
}

/* What the ramp gains over the model's levels. */
static double proof_of(const struct trial *trial, const struct ramp *ramp,
                       const struct model *model)
{
	double corners = (ramp->foot > ramp->span.start) + (ramp->top + 1 < ramp->span.end);

	return cost_of(trial, model->errors + ramp->span.start) +
	       CUT_COST * cuts_saved(ramp, model) -
	       (cost_of(trial, errors_of(trial, ramp)) + SLOPE_COST + CORNER_COST * corners +
	        (ramp->bend != 0) * bend_cost);
}

/* Least squares for the ramp's level and slope, and its bend if it may, over the good nights. */
static struct ramp refit(const struct trial *trial, struct ramp ramp, bool may_bend)
{
	double length = (double)(ramp.top - ramp.foot), x[5] = {0}, y[3] = {0};
	struct ramp shape = {ramp.foot, ramp.top, 1 / length};

	for (size_t i = 0; i < trial->count; i++) {
		double share = ramp_rise(&shape, ramp.span.start + i);
		double term =
			trial->is_bad[i] ? 0 : pow(trial->deviations[0] / trial->deviations[i], 2);

		for (size_t power = 0; power < COUNT_OF(x); power++) {
			x[power] += term;
			if (power < COUNT_OF(y))
				y[power] += term * (trial->values[i] - ramp.span.level);
			term *= share;
		}
	}
	double xx = x[2] - x[1] * x[1] / x[0], xy = y[1] - x[1] * y[0] / x[0];
	double xz = x[3] - x[1] * x[2] / x[0], zy = y[2] - x[2] * y[0] / x[0];
	double zz = x[4] - x[2] * x[2] / x[0];
	double bend = may_bend ? (zy * xx - xy * xz) / (zz * xx - xz * xz) : 0;
	/*
	 * The pace at one end is at most five times that at the other, so a bend hides no ending.
	 */
	double most = fabs(xy / xx) * 2 / 3;

	bend = fmax(-most, fmin(bend, most));
	double slope = (xy - bend * xz) / xx;
	ramp.span.level += (y[0] - slope * x[1] - bend * x[2]) / x[0];
	ramp.slope = slope / length;
	ramp.bend = bend / (length * length);
	return ramp;
}

/*
 * A series that gains the same amount each night bends in the working scale, and a straight ramp
 * stops short of its end. So try a bend, and prefer a ramp that still goes on.
 */
static struct ramp refine(const struct trial *trial, const struct ramp *ramp, bool is_latest)
{
	struct ramp open = *ramp, best = *ramp;
	double least = HUGE_VAL;

	open.top = is_latest ? ramp->span.end - 1 : ramp->top;
	struct ramp shapes[] = {*ramp, refit(trial, *ramp, true), refit(trial, open, false),
	                        refit(trial, open, true)};
	for (const struct ramp *it = shapes; it < shapes + COUNT_OF(shapes); it++) {
		double cost = cost_of(trial, errors_of(trial, it)) + (it->bend != 0) * bend_cost +
		              (it->top < open.top) * ending_cost;

		if (cost < least && isfinite(it->slope) && isfinite(it->span.level)) {
			least = cost;
			best = *it;
		}
	}
	return best;
}

void ramps_confirm(struct ramps *ramps, const struct model *model, const double *deviations)
{
	size_t kept = 0;

	for (size_t i = 0; i < ramps->count; i++) {
		const struct ramp *it = &ramps->items[i];
		size_t start = it->span.start, count = it->span.end - start;
		struct trial trial = {model->values + start, deviations + start,
		                      allocate(count, sizeof *trial.errors),
		                      allocate(count, sizeof *trial.is_bad), count};
		bool is_latest =
			it + 1 == ramps->items + ramps->count && it->span.end == model->count;

		mark_bad_nights(&trial, errors_of(&trial, it), model->errors + start,
		                model->scratch);
		struct ramp ramp = refine(&trial, it, is_latest);
		bool goes_on = kept > 0 && ramp_continues(&ramps->items[kept - 1], &ramp);

		/* One that carries on from another needs no cut, and no proof of its own. */
		if (proof_of(&trial, &ramp, model) >=
		    (goes_on ? -CUT_COST - least_proof : least_proof))
			ramps->items[kept++] = ramp;
		free(trial.errors);
		free(trial.is_bad);
	}
	ramps->count = kept;
}

/* The next long run of moves in one direction, with only brief pauses between them. */
static bool find_run(const struct model *model, struct ramp *run)
{
	const double *values = model->values;
	size_t foot = run->top, top = foot, moves = 0;
	bool rises = false;

	for (size_t i = foot + 1; i < model->count; i++) {
		if (values[i] == values[i - 1])
			continue;
		bool goes_on = ((values[i] > values[i - 1]) == rises) & (i < top + LEAST_RAMP) &
		               (moves > 0);

		if (moves >= LEAST_MOVES && !goes_on)
			break;
		foot = goes_on ? foot : i - 1;
		moves = moves * goes_on + 1;
		rises = values[i] > values[i - 1];
		top = i;
	}
	*run = (struct ramp){foot, top};
	return moves >= LEAST_MOVES;
}

void ramps_follow_runs(struct ramps *ramps, const struct model *model)
{
	struct ramps all = {0};
	size_t next = 0;

	for (struct ramp run = {0}; find_run(model, &run);) {
		while (next < ramps->count && ramps->items[next].top <= run.foot)
			ramps_add(&all, ramps->items[next++]);
		size_t end = next;
		while (end < ramps->count && ramps->items[end].foot < run.top)
			end++;
		if (end > next && (ramps->items[next].foot + LEAST_NIGHTS < run.foot ||
		                   ramps->items[end - 1].top > run.top + LEAST_NIGHTS))
			continue;
		next = end;
		for (size_t i = run.foot; i < run.top; i++)
			if (model->values[i + 1] != model->values[i])
				ramps_add(&all,
				          (struct ramp){i, i + 1,
				                        model->values[i + 1] - model->values[i]});
	}
	while (next < ramps->count)
		ramps_add(&all, ramps->items[next++]);
	free(ramps->items);
	*ramps = all;
}
