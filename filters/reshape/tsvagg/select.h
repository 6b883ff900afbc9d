/* Finding a value by its rank, without sorting. */
#ifndef TSVAGG_SELECT_H
#define TSVAGG_SELECT_H

#include <stddef.h>
#include <stdint.h>

/*
 * Puts the values of ranks `rank` and `rank + 1`, if there is one, in their places, with none
 * greater before them and none less after. No value may be INT64_MIN.
 */
void select_pair(int64_t *values, size_t count, size_t rank);

#endif
