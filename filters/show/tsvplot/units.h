/* The units of a chart's values: each kind is brought to one, and the kinds are told apart. */
#ifndef TSVPLOT_UNITS_H
#define TSVPLOT_UNITS_H

#include "filters/show/tsvplot/chart.h"

struct point_units {
	const struct unit *x, *height;
};

/* What an axis must name. */
struct axis_unit {
	const struct unit *unit; /* NULL if there is none, or no single one */
	bool is_converted;
};

/*
 * Before chart_arrange(). `units` has an entry for each point, and is changed. Values that would
 * share a scale and are of different kinds end the program, unless their series can name them.
 */
void units_settle(struct chart *chart, struct point_units *units, struct axis_unit *x,
                  struct axis_unit *height);

#endif
