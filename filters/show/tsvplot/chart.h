/* What to draw: points, each with a panel, a series, a place along x and a height. */
#ifndef TSVPLOT_CHART_H
#define TSVPLOT_CHART_H

#include "filters/show/tsvplot/axis.h"
#include "filters/show/tsvplot/request.h"

enum { CHART_POINT_LIMIT = 2000000, CHART_SERIES_LIMIT = 1000, CHART_PANEL_LIMIT = 100 };

/* `x`, `series` and `panel` number their axes' cells, until chart_arrange() makes them places. */
struct point {
	double x, height; /* the height is nan where there is nothing to draw */
	uint32_t series : 24, panel : 8;
	uint32_t number; /* in order of reading */
};

/* What only some charts know of a point. */
struct detail {
	struct range error; /* nan for none */
	double base;        /* where a stacked bar starts; its height and error count from 0 */
	bool is_covered;    /* by another bar of its stack */
};

/* The points of one series in one panel, in order of x. */
struct track {
	const struct point *start, *end;
};

struct panel {
	struct track *tracks; /* those that have a height */
	size_t track_count;
	struct range heights; /* of all that is drawn, from end to end */
};

/* Its texts are cells (see row.h). Nothing here is freed, so keep it static. */
struct chart {
	struct request request; /* with what it left open settled by chart_arrange() */
	struct axis x, series;  /* in a heat map, the series are rows and heights are colours */
	struct axis facets;
	struct buffer title, height_label;
	bool has_named_series;

	struct point *points;
	size_t count;
	struct detail *details; /* by the points' numbers; NULL without errors or stacks */

	struct panel panels[CHART_PANEL_LIMIT]; /* as many as `facets` has cells */
	struct range x_range, heights;
};

/* Once the points are in, places and sorts them. Nothing to draw ends the program. */
void chart_arrange(struct chart *chart);

struct detail chart_detail(const struct chart *chart, const struct point *point);

/* The height of perfect scaling at `x`, from the track's first point. */
double chart_ideal(const struct chart *chart, struct track track, double x);

#endif
