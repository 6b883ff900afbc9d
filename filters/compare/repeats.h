/* The rows of one series and night are repeats, unless the key lacks a column. */
#ifndef COMPARE_REPEATS_H
#define COMPARE_REPEATS_H

#include "filters/compare/history.h"

/*
 * Ends the program if a column parts the repeats of some series into series of their own. If only
 * their order within each night does, as with a warm-up, that is a warning.
 */
void repeats_check(const struct history *history);

#endif
