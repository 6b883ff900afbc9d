/* The commands that set up one of gnuplot's axes: "x", "y" or "cb" for the colours. */
#ifndef TSVPLOT_RULER_H
#define TSVPLOT_RULER_H

#include "filters/tsvplot/canvas.h"
#include "filters/tsvplot/chart.h"

struct ruler {
	struct buffer *script;
	const struct canvas *canvas;
	const char *name;
};

/* A terminal cannot turn text on its side, so it gets only the label of x. */
void ruler_label(struct ruler ruler, struct text label);

/* Widens the range to round numbers; ruler_range() can then narrow it again. */
void ruler_numbers(struct ruler ruler, struct range range, bool logarithmic);
void ruler_range(struct ruler ruler, struct range range);

void ruler_dates(struct ruler ruler, struct range range);

/* With the label. Names that do not fit are turned, shortened, and then thinned out. */
void ruler_names(struct ruler ruler, const struct axis *axis);

/* Appends the fewest digits that read back the same, and then `after`. */
void write_double(struct buffer *script, double value, const char *after);

#endif
