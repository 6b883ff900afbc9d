/*
 * A series as levels plus noise. It has two partitions: by level, and into eras by how noisy it is.
 * Everything is in a working scale: logarithms where the values have one sign, since the noise of
 * a timing grows with it.
 */
#ifndef TSVSTEPS_MODEL_H
#define TSVSTEPS_MODEL_H

#include <math.h>
#include <stdbool.h>

#include "filters/compare/tsvsteps/partition.h"
#include "filters/compare/tsvsteps/robust.h"

/* Of a level at an end of the series, and of one that the series comes back from. */
enum { LEAST_NIGHTS = 3, LEAST_INNER_NIGHTS = 5 };

/* In the working scale, anything smaller is the rounding of doubles. */
#define LEAST_DEVIATION 1e-15

struct model {
	size_t count;
	double *values;     /* for each night */
	double *errors;     /* its value less its level */
	double *deviations; /* the noise of its era */
	double *scratch;    /* as long as those */
	double correlation; /* of one night's error with the next one's */
	struct stretches levels, eras;

	/*
	 * A value in the working scale, times `unit`, is the given one or the logarithm of its
	 * size.
	 */
	bool is_logarithmic;
	double unit;
};

/* Finds the eras, and a first guess at their noise from the differences between nights. */
void model_open(struct model *model, const double *values, size_t count);
void model_close(struct model *model);

/* Measures one stretch of `levels`; and the noise around them all, once each has been measured. */
void model_fit_level(struct model *model, struct stretch *stretch);
void model_fit_noise(struct model *model);

static inline bool model_is_bad(const struct model *model, size_t night)
{
	return fabs(model->errors[night]) > BAD_NIGHT * model->deviations[night];
}

/*
 * The correlation of errors, from the sums of their squares and of their neighbours' products. A
 * fit hides some of it, by the `share` that its parameters are of the nights.
 */
double model_correlation(double products, double squares, double share);

#endif
