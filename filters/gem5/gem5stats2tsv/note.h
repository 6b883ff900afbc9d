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

struct note note_split(const struct stat_line *stat, enum units units);

/* Sets note_split().unit where there plainly is none, or one of the commonest. Else false. */
static inline bool note_plain_unit(const struct stat_line *stat, enum units units,
                                   struct text *unit)
{
	static const char *const endings[] = {
		" (Count)", " (Tick)",         " (Ratio)",         " (Cycle)",
		" (Byte)",  " ((Tick/Count))", " ((Cycle/Count))", " ((Byte/Second))"};
	struct text note = stat->note;

	*unit = (struct text){note.data, 0};
	if (note.size == 0 || (unsigned char)text_end(note)[-1] > ')')
		return true;
	if (text_is(note, "(Unspecified)")) { /* of a stat with no description */
		*unit = (struct text){note.data + 1, note.size - 2};
		return true;
	}
#pragma GCC unroll 8
	for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
		if (text_ends(note, endings[i])) {
			size_t depth = endings[i][2] == '(' ? 2 : 1;

			*unit = text_between(text_end(note) - strlen(endings[i]) + 1 + depth,
			                     text_end(note) - depth);
			return units != UNITS_ABSENT;
		}
	return false;
}

#endif
