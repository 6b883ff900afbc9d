/* One metric's stored values, made exclusive and added to the profile. */
#ifndef CUBE2TSV_VALUES_H
#define CUBE2TSV_VALUES_H

#include "filters/profile/cube2tsv/anchor.h"

/* How many bytes a value of this metric has; 0 if it is not a plain number. */
size_t values_width(const struct cube_metric *metric);

/* Reads both files, and fails the one that is at fault. The metric must have a width. */
void values_read(const struct anchor *anchor, const struct cube_metric *metric, struct input *index,
                 struct input *data, struct profile *profile);

#endif
