/*
 * Functions that have no exact decimal result. They work in long double, whose range holds every
 * number of ours, and mark their results as approximate. Outside its domain, each is missing.
 */
#ifndef COMMON_FORMULA_REAL_H
#define COMMON_FORMULA_REAL_H

#include "common/formula/fraction.h"

struct fraction real_sqrt(struct fraction a);
struct fraction real_exp(struct fraction a);
struct fraction real_log(struct fraction a);
struct fraction real_log2(struct fraction a);
struct fraction real_log10(struct fraction a);

/* Exact for a whole exponent, as long as the digits fit. */
struct fraction real_power(struct fraction base, struct fraction exponent);

#endif
