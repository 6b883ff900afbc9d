/*
 * A preset is a file of options, one a line: the name, with or without its dashes, and then the
 * argument as it is, with no quotes. A line that ends in a backslash goes on in the next, less that
 * one's indentation. Empty lines, and those that start with #, are passed over.
 */
#ifndef LOG2TSV_PRESET_H
#define LOG2TSV_PRESET_H

#include "common/base/options.h"
#include "common/io/input.h"

/* Gives the options to `table`, which has only flags and lists. Their arguments are never freed. */
bool preset_read(struct input *input, const struct option_spec *table);

/* The same for one of our presets or else the user's file of that name. A fault is wrong usage. */
void preset_load(const char *name, const struct option_spec *table);

#endif
