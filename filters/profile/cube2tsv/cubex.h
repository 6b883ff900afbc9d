/* A .cubex file: a tar archive of anchor.xml, and of N.index and N.data for each metric. */
#ifndef CUBE2TSV_CUBEX_H
#define CUBE2TSV_CUBEX_H

#include "common/extract/profile.h"

/* With `per_rank`, for each metric: call paths times locations. */
enum { CUBEX_MOST_VALUES = 50 * 1000 * 1000 };

/* Whether a tar archive is such a file, and not a folder that holds some. */
bool cubex_is_next(struct input *input);

/* Adds the metrics that can be added, and that `matcher` accepts. False if the input has failed. */
bool cubex_read(struct input *input, struct matcher *matcher, struct profile *profile);

#endif
