/* Telling a stat's unit from its description, which may end in parentheses too. */
#ifndef GEM5STATS2TSV_NOTE_H
#define GEM5STATS2TSV_NOTE_H

#include "filters/gem5/gem5stats2tsv/line.h"

/* Whether the file's version prints units (v21.0 on), as its simTicks line shows. */
enum units { UNITS_UNKNOWN, UNITS_PRINTED, UNITS_ABSENT };

struct note {
	struct text description, unit; /* a rate is Byte/Second, without gem5's parentheses */
};

enum units note_units(const struct stat_line *ticks);

/* Where gem5 prints a unit that its number is not in, this gives the true one. */
struct note note_split(const struct stat_line *stat, enum units units);

#endif
