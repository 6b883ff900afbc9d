#include "filters/compare/tsvsteps/model.h"

#include <math.h>
#include <string.h>

#include "common/base/memory.h"
#include "filters/compare/tsvsteps/robust.h"

enum { BLOCK = 8 }; /* nights that give one reading of the noise */

/* How much the logarithm of such a reading varies while the noise stays the same. */
static const double block_deviation = 0.4;
static const double most_correlation = 0.9;

static void rescale(struct model *model, const double *values)
{
	size_t positive = 0, negative = 0, nonzero = 0;

	for (size_t i = 0; i < model->count; i++) {
		positive += values[i] > 0;
		negative += values[i] < 0;
		if (values[i] != 0)
			model->scratch[nonzero++] = fabs(values[i]);
	}
	if (positive == model->count || negative == model->count) {
		for (size_t i = 0; i < model->count; i++)
			model->values[i] = positive ? log(values[i]) : -log(-values[i]);
		model->is_logarithmic = true;
		model->unit = positive ? 1 : -1;
		return;
	}
	/* Near 1 and bounded, so that no square overflows. */
	model->unit = nonzero > 0 ? quantile_median_double(model->scratch, nonzero) : 1;
	for (size_t i = 0; i < model->count; i++)
		model->values[i] = fmax(-1e50, fmin(values[i] / model->unit, 1e50));
}

/* Stands for the noise where nights are mostly equal: it makes the least change a clear one. */
static double least_deviation(const struct model *model)
{
	double least = HUGE_VAL;

	for (size_t i = 1; i < model->count; i++) {
		double change = fabs(model->values[i] - model->values[i - 1]);

		if (change > 0 && change < least)
			least = change;
	}
	return isinf(least) ? 1 : fmax(least / 8, LEAST_DEVIATION);
}

static void fill(double *values, struct stretch stretch, double value)
{
	for (size_t i = stretch.start; i < stretch.end; i++)
		values[i] = value;
}

/* The block at a border may hold some of each era, so the noisier era takes it. */
static void eras_to_nights(struct model *model)
{
	struct stretch *eras = model->eras.items;

	for (size_t i = 0; i < model->eras.count; i++) {
		eras[i].start *= BLOCK;
		if (i > 0) {
			if (eras[i].level < eras[i - 1].level)
				eras[i].start += BLOCK / 2;
			else
				eras[i].start -= BLOCK / 2;
			eras[i - 1].end = eras[i].start;
		}
	}
	eras[model->eras.count - 1].end = model->count;
}

/* A change of noise is a step in the series of its readings. */
static void find_eras(struct model *model, double least)
{
	size_t count = model->count / BLOCK + (model->count < BLOCK);
	double *readings = model->errors, *deviations = model->deviations;

	for (size_t i = 0; i < count; i++) {
		size_t end = i + 1 < count ? (i + 1) * BLOCK + 1 : model->count;

		readings[i] = log(least + robust_lagged_deviation(model->values + i * BLOCK,
		                                                  end - i * BLOCK, model->scratch));
	}
	fill(deviations, (struct stretch){0, count},
	     fmax(block_deviation, robust_lagged_deviation(readings, count, model->scratch)));
	model->eras = partition(readings, deviations, count);
	eras_to_nights(model);
}

void model_open(struct model *model, const double *values, size_t count)
{
	double *space = reallocate(NULL, 4 * count, sizeof *space);

	*model = (struct model){count, space, space + count, space + 2 * count, space + 3 * count};
	rescale(model, values);
	double least = least_deviation(model);
	find_eras(model, least);
	for (size_t i = 0; i < model->eras.count; i++) {
		struct stretch era = model->eras.items[i];

		fill(model->deviations, era,
		     fmax(least, robust_lagged_deviation(model->values + era.start,
		                                         era.end - era.start, model->scratch)));
	}
}

void model_close(struct model *model)
{
	free(model->values);
	free(model->levels.items);
	free(model->eras.items);
}

/* The mean of a stretch without its bad nights. */
static double level_of(struct model *model, struct stretch stretch)
{
	size_t count = stretch.end - stretch.start;
	double total = 0, weights = 0;

	memcpy(model->scratch, model->values + stretch.start, count * sizeof(double));
	double median = quantile_median_double(model->scratch, count);
	for (size_t i = stretch.start; i < stretch.end; i++) {
		double error = model->values[i] - median;

		if (fabs(error) <= BAD_NIGHT * model->deviations[i]) {
			total += error;
			weights++;
		}
	}
	return weights > 0 ? median + total / weights : median;
}

double model_correlation(double products, double squares, double share)
{
	double seen = squares > 0 ? products / squares : 0;

	return fmax(0, fmin(seen + (1 + 3 * seen) * share, most_correlation));
}

/* Levels that were fitted to the same nights have taken up some of their noise. */
void model_fit_noise(struct model *model)
{
	double share = (double)model->levels.count / (double)model->count;
	double products = 0, squares = 0;

	for (size_t i = 0; i < model->eras.count; i++) {
		struct stretch era = model->eras.items[i];

		for (size_t night = era.start; night < era.end; night++)
			model->scratch[night - era.start] = fabs(model->errors[night]);
		double deviation = robust_deviation(model->scratch, era.end - era.start);
		fill(model->deviations, era,
		     fmax(deviation / sqrt(fmax(1 - share, 0.5)), LEAST_DEVIATION));
	}
	for (size_t i = 1; i < model->count; i++)
		if (!model_is_bad(model, i - 1) && !model_is_bad(model, i)) {
			double a = model->errors[i - 1] / model->deviations[i - 1];
			double b = model->errors[i] / model->deviations[i];

			products += a * b;
			squares += (a * a + b * b) / 2;
		}
	model->correlation = model_correlation(products, squares, share);
}

void model_fit_level(struct model *model, struct stretch *stretch)
{
	stretch->level = level_of(model, *stretch);
	for (size_t night = stretch->start; night < stretch->end; night++)
		model->errors[night] = model->values[night] - stretch->level;
}
