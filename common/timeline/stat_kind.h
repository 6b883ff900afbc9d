/* Whether a stat adds up over time, so that the difference of two readings means something. */
#ifndef COMMON_TIMELINE_STAT_KIND_H
#define COMMON_TIMELINE_STAT_KIND_H

#include <stdbool.h>

/*
 * False for ratios, levels, constants, minima and maxima. gem5 does not mark them, and printed no
 * units before v21.0, so this goes by the unit, the words of the name and the kind of its values.
 */
bool stat_is_count(const char *name, const char *unit, bool has_fractions);

#endif
