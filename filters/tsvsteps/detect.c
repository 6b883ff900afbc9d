/*
 * The partition proposes steps generously, since it takes the noise for independent and symmetric.
 * Each must then stand against the noise as it really is, which is measured again as steps go.
 */
#include "filters/tsvsteps/detect.h"

#include <math.h>

#include "common/base/memory.h"
#include "filters/tsvsteps/evidence.h"
#include "filters/tsvsteps/robust.h"

enum {
	ROUNDS = 24,      /* after so many, neighbours go together, which keeps the time linear */
	LEAP_HISTORY = 5, /* the fewest nights that count as earlier noise */
};
static const double far = 5; /* deviations */

/* How many of the last nights are far from `level`, all on one side. */
static size_t far_nights(const struct model *model, double level)
{
	double side = model->values[model->count - 1] > level ? 1 : -1;
	size_t night = model->count;

	while (night > 0 &&
	       side * (model->values[night - 1] - level) > far * model->deviations[night - 1])
		night--;
	return model->count - night;
}

/* A step may raise the noise too. Then its first nights agree on no level, but have left the old.
 */
static void propose_scattered_end(struct model *model)
{
	struct stretch *last = &model->levels.items[model->levels.count - 1];
	struct stretch opening = {last->start, last->start + (last->end - last->start + 1) / 2};
	size_t count = far_nights(model, model_level(model, opening));

	if (count >= LEAST_NIGHTS && count + LEAST_NIGHTS <= last->end - last->start) {
		last->end -= count;
		last[1] = (struct stretch){last->end, model->count};
		model->levels.count++;
	}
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

static size_t find_leap(const struct model *model)
{
	size_t count = far_nights(model, model->levels.items[model->levels.count - 1].level);
	double last = model->errors[model->count - 1];

	if (count == 0 || count >= LEAST_NIGHTS || model->count < LEAP_HISTORY + count)
		return 0;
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
	propose_scattered_end(&model);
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
