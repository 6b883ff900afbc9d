/* Whether a stat adds up over time, so that the difference of two readings means something. */
#ifndef COMMON_TIMELINE_STAT_KIND_H
#define COMMON_TIMELINE_STAT_KIND_H

#include "common/base/text.h"

/*
 * False for ratios, levels, constants, minima and maxima. A table does not mark them, and may have
 * no units, so this goes by the unit, the words of the name and the kind of its values.
 */
bool stat_is_count(const char *name, const char *unit, bool has_fractions);

/* Whether `word` is one of the blank-separated words of `list`, in any case. */
bool words_include(const char *list, struct text word);

/* The same for any word of a name in snake_case or camelCase. */
bool name_has_word(const char *list, struct text name);

#endif
