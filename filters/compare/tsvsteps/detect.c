/*
 * The partition proposes steps generously, since it takes the noise for independent and symmetric.
 * Each must then stand against the noise as it really is, which is measured again as steps go.
 * Where ramps explain the series better, they are taken out of it, and the steps are sought anew.
 */
#include "filters/compare/tsvsteps/detect.h"

#include <float.h>
#include <string.h>

#include "common/base/memory.h"
#include "filters/compare/tsvsteps/evidence.h"
#include "filters/compare/tsvsteps/ramps.h"

enum {
	ROUNDS = 24,      /* after so many, neighbours go together, which keeps the time linear */
	LEAP_HISTORY = 5, /* the fewest nights that count as earlier noise */
};
static const double far = 5; /* deviations */

/* 1 if a night is far above `level`, -1 if far below, else 0. */
static int far_side(const struct model *model, size_t night, double level)
{
	double error = model->values[night] - level, limit = far * model->deviations[night];

	return (error > limit) - (error < -limit);
}

struct plateau {
	size_t start;
	struct level level;
};

struct list {
	struct stretches stretches;
	size_t capacity;
};

static void append(struct list *list, size_t start, size_t end)
{
	struct stretches *all = &list->stretches;

	if (start == end)
		return;
	all->items = grow(all->items, &list->capacity, all->count + 1, sizeof *all->items);
	all->items[all->count++] = (struct stretch){start, end};
}

static void append_in_runs(struct list *list, const struct model *model, struct stretch stretch)
{
	for (size_t start = stretch.start, end; start < stretch.end; start = end) {
		int side = far_side(model, start, stretch.level);

		end = start + 1;
		while (end < stretch.end && far_side(model, end, stretch.level) == side)
			end++;
		bool is_at_edge = start == 0 || end == model->count;
		if (side != 0 && end - start >= (is_at_edge ? LEAST_NIGHTS : LEAST_INNER_NIGHTS)) {
			append(list, stretch.start, start);
			append(list, start, end);
			stretch.start = end;
		}
	}
	append(list, stretch.start, stretch.end);
}

/*
 * Nights may leave a level and agree on no other, as when a step raises the noise or one change
 * follows another. The partition takes them all for bad nights, however long they go on.
 */
static void propose_scattered_runs(struct model *model)
{
	struct list list = {0};

	for (size_t i = 0; i < model->levels.count; i++)
		append_in_runs(&list, model, model->levels.items[i]);
	free(model->levels.items);
	model->levels = list.stretches;
}

static void place_steps(struct model *model)
{
	struct stretch *levels = model->levels.items;

	for (size_t step = 1; step < model->levels.count; step++) {
		size_t night = evidence_first_night(model, step);

		if (night == levels[step].start)
			continue;
		levels[step - 1].end = levels[step].start = night;
		model_fit_level(model, &levels[step - 1]);
		model_fit_level(model, &levels[step]);
	}
}

/* A drift is seldom quite straight, and what a ramp leaves of it is no step. */
static bool is_leftover(const struct model *model, size_t step, const struct ramps *ramps)
{
	size_t night = model->levels.items[step].start;

	for (size_t i = 0; i < ramps->count; i++) {
		const struct ramp *ramp = &ramps->items[i];

		if (night + LEAST_RAMP > ramp->foot && night < ramp->top + LEAST_RAMP &&
		    !evidence_is_abrupt(model, step, ramp->slope))
			return true;
	}
	return false;
}

/* A weak step may be strong once its weaker neighbour is gone, so it waits if it can. */
static bool drop_weak_steps(struct model *model, const struct ramps *ramps, bool can_wait)
{
	struct stretch *levels = model->levels.items;
	size_t count = model->levels.count, kept = 1;
	double *strengths = allocate(count + 1, sizeof *strengths);

	strengths[0] = strengths[count] = HUGE_VAL;
	for (size_t step = 1; step < count; step++)
		strengths[step] = is_leftover(model, step, ramps) ? -HUGE_VAL
		                                                  : evidence_strength(model, step);
	for (size_t step = 1; step < count; step++) {
		const double *own = &strengths[step];

		if (*own >= 1 ||
		    (can_wait && *own > -HUGE_VAL && (own[-1] <= *own || own[1] < *own)))
			levels[kept++] = levels[step];
		else
			levels[kept - 1] =
				(struct stretch){levels[kept - 1].start, levels[step].end, NAN};
	}
	free(strengths);
	model->levels.count = kept;
	for (size_t i = 0; i < kept; i++)
		if (isnan(levels[i].level))
			model_fit_level(model, &levels[i]);
	return kept < count;
}

static void settle_steps(struct model *model, const struct ramps *ramps)
{
	int round = 0;

	propose_scattered_runs(model);
	for (size_t i = 0; i < model->levels.count; i++)
		model_fit_level(model, &model->levels.items[i]);
	do {
		place_steps(model);
		model_fit_noise(model);
	} while (round++ <= ROUNDS && drop_weak_steps(model, ramps, round <= ROUNDS));
}

/* It takes twice the error of any earlier night on that side. */
static size_t find_leap(const struct model *model)
{
	double level = model->levels.items[model->levels.count - 1].level;
	double last = model->errors[model->count - 1];
	int side = far_side(model, model->count - 1, level);
	size_t count = 1;

	if (side == 0 || model->count <= LEAP_HISTORY)
		return 0;
	count += far_side(model, model->count - 2, level) == side;
	for (size_t night = 0; night < model->count - count; night++)
		if (model->errors[night] / last > 0.5)
			return 0;
	return count;
}

/* From the first good night on, so that the mean of equal values is exactly theirs. */
static struct level describe(struct model *model, const double *values, struct stretch stretch)
{
	long double total = 0, squares = 0, first = 0, count = 0;

	for (size_t i = stretch.start; i < stretch.end; i++)
		if (!model_is_bad(model, i)) {
			first = count++ == 0 ? values[i] : first;
			total += values[i] - first;
			squares += (values[i] - first) * (values[i] - first);
		}
	if (2 * count > stretch.end - stretch.start && count > 1)
		return (struct level){
			(double)(first + total / count),
			(double)sqrtl(fmaxl(0, squares - total * total / count) / (count - 1))};

	/* Its noise is not that of its era. */
	size_t length = stretch.end - stretch.start;
	for (size_t i = 0; i < length; i++)
		model->scratch[i] = values[stretch.start + i];
	double median = quantile_median_double(model->scratch, length);
	for (size_t i = 0; i < length; i++)
		model->scratch[i] = fabs(model->scratch[i] - median);
	return (struct level){median, robust_deviation(model->scratch, length)};
}

static void open_partitioned(struct model *model, const double *values, size_t count)
{
	model_open(model, values, count);
	model->levels = partition(model->values, model->deviations, count);
}

/* Fits the model with steps alone, and returns the ramps that do better. */
static struct ramps find_ramps(struct model *model)
{
	struct ramps ramps = ramps_propose(model);
	size_t size = ramps.count > 0 ? model->count * sizeof(double) : 0;
	double *deviations = memcpy(allocate(1, size), model->deviations, size);

	settle_steps(model, &(struct ramps){0});
	ramps_confirm(&ramps, model, deviations);
	ramps_follow_runs(&ramps, model);
	free(deviations);
	return ramps;
}

static double add_trend(const struct detection *detection, double value, double trend)
{
	double sum = detection->is_scaled ? value * exp(trend) : value + trend;

	return fmax(-DBL_MAX, fmin(sum, DBL_MAX));
}

/* Sets the trend, and returns the values without it, which the caller frees. */
static double *take_out(struct detection *detection, const struct ramps *ramps,
                        const struct model *model, const double *values)
{
	double *rest = allocate(model->count, sizeof *rest), behind = 0;
	const struct ramp *ramp = ramps->items;

	detection->trend = allocate(model->count, sizeof *detection->trend);
	detection->is_scaled = model->is_logarithmic;
	for (size_t night = 0; night < model->count; night++) {
		if (night > ramp->top && ramp + 1 < ramps->items + ramps->count)
			behind += ramp_rise(ramp++, night);
		detection->trend[night] = model->unit * (behind + ramp_rise(ramp, night));
		rest[night] = add_trend(detection, values[night], -detection->trend[night]);
	}
	return rest;
}

static struct level move_level(const struct detection *detection, struct level level, double trend)
{
	return (struct level){add_trend(detection, level.mean, trend),
	                      detection->is_scaled ? add_trend(detection, level.noise, trend)
	                                           : level.noise};
}

static struct level level_on(const struct detection *detection, size_t plateau, size_t night)
{
	struct level level = detection->plateaus[plateau].level;

	return detection->trend ? move_level(detection, level, detection->trend[night]) : level;
}

struct level detection_level(const struct detection *detection, size_t night)
{
	size_t low = 0, high = detection->plateau_count;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		*(detection->plateaus[middle].start <= night ? &low : &high) = middle;
	}
	return level_on(detection, low, night);
}

struct level detection_drifted(const struct detection *detection, size_t from, size_t to)
{
	return move_level(detection, detection_level(detection, from),
	                  detection->trend[to] - detection->trend[from]);
}

static int by_night_reached(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	if (a->reached != b->reached)
		return a->reached < b->reached ? -1 : 1;
	return (a->left > b->left) - (a->left < b->left);
}

static void list_changes(struct detection *detection, const struct ramps *ramps)
{
	struct change *changes = allocate(detection->plateau_count + ramps->count, sizeof *changes);

	for (size_t i = 1; i < detection->plateau_count; i++) {
		size_t night = detection->plateaus[i].start;

		changes[detection->count++] =
			(struct change){night - 1, night, level_on(detection, i - 1, night),
		                        level_on(detection, i, night)};
	}
	for (size_t i = 0; i < ramps->count; i++) {
		size_t foot = ramps->items[i].foot;

		while (i + 1 < ramps->count &&
		       ramp_continues(&ramps->items[i], &ramps->items[i + 1]))
			i++;
		size_t top = ramps->items[i].top;
		changes[detection->count++] =
			(struct change){foot, top, detection_level(detection, foot),
		                        detection_drifted(detection, foot, top)};
	}
	if (ramps->count > 0)
		qsort(changes, detection->count, sizeof *changes, by_night_reached);
	detection->changes = changes;
}

struct detection detect(const double *values, size_t count)
{
	struct detection detection = {0};
	struct model model;
	double *rest = NULL;

	open_partitioned(&model, values, count);
	struct ramps ramps = find_ramps(&model);
	if (ramps.count > 0) {
		values = rest = take_out(&detection, &ramps, &model, values);
		model_close(&model);
		open_partitioned(&model, values, count);
		settle_steps(&model, &ramps);
	}
	detection.leap = find_leap(&model);
	detection.plateau_count = model.levels.count;
	detection.plateaus = allocate(model.levels.count, sizeof *detection.plateaus);
	for (size_t i = 0; i < model.levels.count; i++)
		detection.plateaus[i] =
			(struct plateau){model.levels.items[i].start,
		                         describe(&model, values, model.levels.items[i])};
	list_changes(&detection, &ramps);
	model_close(&model);
	free(ramps.items);
	free(rest);
	return detection;
}

void detection_free(struct detection *detection)
{
	free(detection->changes);
	free(detection->plateaus);
	free(detection->trend);
}
