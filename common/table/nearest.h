/* Suggestions for a dotted name that was not found. */
#ifndef COMMON_TABLE_NEAREST_H
#define COMMON_TABLE_NEAREST_H

#include "common/table/names.h"

/* Up to three of `names` whose last parts are most like `wanted`; an empty list if none is. */
struct listed nearest_names(const struct dictionary *names, struct text wanted);

#endif
