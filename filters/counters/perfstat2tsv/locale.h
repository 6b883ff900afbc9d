/* The decimal mark of the run at hand, learnt from its numbers. */
#ifndef PERFSTAT2TSV_LOCALE_H
#define PERFSTAT2TSV_LOCALE_H

#include "common/io/input.h"
#include "filters/counters/perfstat2tsv/forms.h"
#include "filters/counters/perfstat2tsv/numeral.h"

enum { LOCALE_LOOK_AHEAD = 1024 * 1024 }; /* bytes */

struct locale {
	char given; /* by the user, or 0 */
	char mark;  /* 0 while unknown */
	bool had_comma;
	struct numeral value, running, variance;
};

/* Call before each run. */
void locale_forget(struct locale *locale);

/* Gives the line's numbers a decimal point and no groups. They last until the next call. */
enum numeral_verdict locale_clean(struct locale *locale, struct line *line, enum line_kind kind,
                                  char form);

/* Seeks the mark in what follows a run that has reached `time`. It may move the input's text. */
void locale_look_ahead(struct locale *locale, struct input *input, struct context context,
                       struct text time);

#endif
