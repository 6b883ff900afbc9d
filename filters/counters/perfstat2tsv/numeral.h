/* Numbers as any locale writes them: 1,234.56  1.234,56  1 234,56  1'234.56  4,62,83,073. */
#ifndef PERFSTAT2TSV_NUMERAL_H
#define PERFSTAT2TSV_NUMERAL_H

#include "common/base/buffer.h"

enum { NUMERAL_MOST = 64 }; /* bytes */

enum numeral_verdict {
	NUMERAL_SOUND,
	NUMERAL_AMBIGUOUS, /* as 8.277 is, until the decimal mark is known */
	NUMERAL_INVALID,
};

struct numeral {
	char digits[NUMERAL_MOST + BUFFER_PADDING];
};

/*
 * Rewrites padded `*number` with a decimal point and no groups, in `room` if it must change.
 * `*mark` is the decimal mark, or 0 while unknown; a number that shows it then sets it.
 */
enum numeral_verdict numeral_clean(struct text *number, char *mark, struct numeral *room);

/* The decimal mark of the first fraction in a text that has no groups, or 0. */
char numeral_mark_in(struct text text);

#endif
