/*
 * The partition proposes steps generously, since it takes the noise for independent and symmetric.
 * Each must then stand against the noise as it really is, which is measured again as steps go.
 */
#include "filters/compare/tsvsteps/detect.h"

#include <math.h>

#include "common/base/memory.h"
#include "filters/compare/tsvsteps/evidence.h"
#include "filters/compare/tsvsteps/robust.h"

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

	for (size_t step = 1; step < model->levels.count; step++)
		levels[step - 1].end = levels[step].start = evidence_first_night(model, step);
}

/* A weak step may be strong once its weaker neighbour is gone, so it waits if it can. */
static bool drop_weak_steps(struct model *model, bool can_wait)
{
	struct stretch *levels = model->levels.items;
	size_t count = model->levels.count, kept = 1;
	double *strengths = allocate(count + 1, sizeof *strengths);

	strengths[0] = strengths[count] = HUGE_VAL;
	for (size_t step = 1; step < count; step++)
		strengths[step] = evidence_strength(model, step);
	for (size_t step = 1; step < count; step++) {
		const double *own = &strengths[step];

		if (*own >= 1 || (can_wait && (own[-1] <= *own || own[1] < *own)))
			levels[kept++] = levels[step];
		else
			levels[kept - 1].end = levels[step].end;
	}
	free(strengths);
	model->levels.count = kept;
	return kept < count;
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
static struct plateau describe(struct model *model, const double *values, struct stretch stretch)
{
	long double total = 0, squares = 0, first = 0, count = 0;

	for (size_t i = stretch.start; i < stretch.end; i++)
		if (!model_is_bad(model, i)) {
			first = count++ == 0 ? values[i] : first;
			total += values[i] - first;
			squares += (values[i] - first) * (values[i] - first);
		}
	if (2 * count > stretch.end - stretch.start && count > 1)
		return (struct plateau){
			stretch.start, (double)(first + total / count),
			(double)sqrtl(fmaxl(0, squares - total * total / count) / (count - 1))};

	/* Its noise is not that of its era. */
	size_t length = stretch.end - stretch.start;
	for (size_t i = 0; i < length; i++)
		model->scratch[i] = values[stretch.start + i];
	double median = robust_median(model->scratch, length);
	for (size_t i = 0; i < length; i++)
		model->scratch[i] = fabs(model->scratch[i] - median);
	return (struct plateau){stretch.start, median, robust_deviation(model->scratch, length)};
}

struct detection detect(const double *values, size_t count)
{
	struct model model;

	model_open(&model, values, count);
	model.levels = partition(model.values, model.deviations, count);
	propose_scattered_runs(&model);
	model_fit(&model);
	for (int round = 0; round <= ROUNDS; round++) {
		if (!drop_weak_steps(&model, round < ROUNDS))
			break;
		model_fit(&model);
	}
	if (model.levels.count > 1) {
		place_steps(&model);
		model_fit(&model);
	}

	struct detection detection = {allocate(model.levels.count, sizeof(struct plateau)),
	                              model.levels.count, find_leap(&model)};
	for (size_t i = 0; i < detection.count; i++) {
		detection.plateaus[i] = describe(&model, values, model.levels.items[i]);
		detection.plateaus[i].drifted = i > 0 && evidence_is_drift(&model, i);
	}
	model_close(&model);
	return detection;
}
