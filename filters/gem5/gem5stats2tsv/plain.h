/*
 * The quick way through a dump. Nearly every line is plain: a name that announces
 * no histogram's buckets, then numbers in digits and a note, close behind. What this makes of such
 * a line is what line.h makes of it, but that it checks the percentages without keeping them.
 */
#ifndef GEM5STATS2TSV_PLAIN_H
#define GEM5STATS2TSV_PLAIN_H

#include "common/io/input.h"
#include "filters/gem5/gem5stats2tsv/line.h"

enum { PLAIN_MOST = 64 };

struct plain_lines {
	struct stat_line stats[PLAIN_MOST];
	size_t count;
	struct text other; /* the line after them, if it was taken; else `data` is NULL */
};

/* Takes lines up to one that is not plain, and only those that need no more reading. */
void plain_take(struct plain_lines *lines, struct input *input);

/* The same with only the instructions that every processor has. */
void plain_take_baseline(struct plain_lines *lines, struct input *input);

#endif
