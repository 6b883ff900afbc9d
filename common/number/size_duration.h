/* Sizes and lengths of time, as people and tools write them. Both are exact. */
#ifndef COMMON_NUMBER_SIZE_DURATION_H
#define COMMON_NUMBER_SIZE_DURATION_H

#include "common/number/number.h"

/*
 * A number of bytes: 512, 64B, 32kB, 1.5 MiB, 4G. A prefix from k to E, in either case, is a power
 * of `thousand`, which is 1024 or 1000; with an i, it is always one of 1024. Empty text is missing.
 */
bool size_parse(struct text text, int thousand, struct number *bytes);

/*
 * Seconds, from [DAYS-][[HOURS:]MINUTES:]SECONDS[.FRACTION] as Slurm and time(1) write it. After
 * days the fields count from the hours, so that 1-02 and 1-02:03 are read as Slurm does. Or from
 * numbers with units, the larger first, as in 1m2.5s: d, h, m or min, s, ms, us or µs, ns and ps.
 * A plain number is itself, and empty text is missing.
 */
bool duration_parse(struct text text, struct number *seconds);

#endif
