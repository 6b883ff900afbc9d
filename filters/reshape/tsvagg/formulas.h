/* The results that are worked out from exact sums. functions.c gives them their names. */
#ifndef TSVAGG_FORMULAS_H
#define TSVAGG_FORMULAS_H

#include "filters/reshape/tsvagg/functions.h"

typedef struct number formula(struct view *view);

formula formula_sum, formula_mean, formula_variance, formula_deviation, formula_half_interval,
	formula_geometric_mean, formula_harmonic_mean, formula_imbalance, formula_weighted_mean,
	formula_correlation, formula_slope;

#endif
