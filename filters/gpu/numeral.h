/*
 * Numbers as NVIDIA's tools print them, in the user's locale: 1,723,903.5 or 1.723.903,5, with
 * spaces or apostrophes between the groups, or 17,23,903.5 as in India.
 */
#ifndef FILTERS_GPU_NUMERAL_H
#define FILTERS_GPU_NUMERAL_H

#include "common/number/number.h"

/* The decimal point that `text` shows its locale to have, or 0. 3.820 and 3820 show none. */
char numeral_point(struct text text);

/*
 * False if `text` is no number. `point` settles only what the text leaves open: 3.820 is 3820
 * unless `point` is a dot.
 */
bool numeral_read(struct text text, char point, struct number *number);

#endif
