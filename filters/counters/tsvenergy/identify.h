/* Tells which extractor reads a file of energy measurements. */
#ifndef TSVENERGY_IDENTIFY_H
#define TSVENERGY_IDENTIFY_H

#include "common/io/input.h"

enum { IDENTIFY_SIZE = 1024 * 1024 }; /* how much of the input is looked at */

/*
 * The extractor's name, or "table" for an input that needs none. What shows no sign of another
 * kind is perfstat2tsv's, whose -x form has no sign of its own. NULL if the input fails.
 */
const char *identify(struct input *input);

#endif
