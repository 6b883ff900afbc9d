/* Figures for people, in a tree at a terminal and in a flame graph. */
#ifndef PROFILE_FIGURES_H
#define PROFILE_FIGURES_H

#include "common/number/unit.h"

/* The argument of --min-share, from 0 to 1: 0.05, 5%, or 5, since no share is as much as that. */
double share_parse(const char *argument);

/* Appends the value and its unit. It keeps `digits` significant digits, and all whole ones. */
void quantity_write(struct buffer *text, struct number value, const struct unit *unit, int digits);

#endif
