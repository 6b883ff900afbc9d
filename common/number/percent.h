/* Limits in percent, as the gates take them. */
#ifndef COMMON_NUMBER_PERCENT_H
#define COMMON_NUMBER_PERCENT_H

#include "common/number/number.h"

enum { EXIT_GATE = 3 };

/* 5 or 5%, which `sign` may precede. Missing if `argument` is NULL; anything else is wrong usage.
 */
struct number percent_parse(const char *option, const char *argument, const char *sign);

/* Orders |part| and so many percent of |whole|, like strcmp, with no rounding in the way. */
int percent_compare(struct number part, struct number whole, struct number percent);

#endif
