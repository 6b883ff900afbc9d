/* What to draw: points, each with a panel, a series, a position along x and a height. */
#ifndef TSVPLOT_CHART_H
#define TSVPLOT_CHART_H

#include "filters/show/tsvplot/dimension.h"
#include "filters/show/tsvplot/request.h"

enum {
	CHART_POINT_LIMIT = 2000000,
	CHART_SERIES_LIMIT = 1000,
	CHART_PANEL_LIMIT = 100,
	CHART_MARKER_LIMIT = 13,
	CHART_LABEL_LIMIT = 1000,
};

/* All but the height number their dimensions' cells, until chart_arrange() makes them positions. */
struct point {
	double x, height; /* the height is nan where there is nothing to draw */
	uint32_t series : 24, panel : 8;
	uint32_t number : 24, marker : 8; /* the number counts in order of reading */
};

/* What only some charts know of a point. */
struct detail {
	struct range error;  /* nan for none */
	double base;         /* where a stacked bar starts; its height and error count from 0 */
	bool is_covered;     /* by another bar of its stack */
	uint32_t label, tip; /* in the chart's `notes`; 0 for none */
};

/* The points of one series and marker in one panel, in order of x unless --in-order was given. */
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
	struct request request;     /* with what it left open settled by chart_arrange() */
	struct dimension x, series; /* in a heat map, the series are rows and heights are colours */
	struct dimension facets, markers;
	struct buffer title, height_label;
	struct buffer only_height;        /* the column of -y, if there is just one */
	bool has_named_series, has_sizes; /* the second is for -y COL:size */

	struct point *points;
	size_t count;
	struct detail *details; /* by the points' numbers; NULL if no option needs them */
	struct dictionary notes;
	struct buffer tip_names; /* as a tip has its cells: each after a tab */

	struct panel panels[CHART_PANEL_LIMIT]; /* as many as `facets` has cells */
	struct range x_range, heights;
};

/* Once the points are in, places and sorts them. False if there is nothing to draw. */
bool chart_arrange(struct chart *chart);

struct detail chart_detail(const struct chart *chart, const struct point *point);

/* The height of perfect scaling at `x`, from the track's first point. */
double chart_ideal(const struct chart *chart, struct track track, double x);

/* The height of a --curve at `x`, or nan where the scale has no position for it. */
double chart_curve(const struct chart *chart, size_t curve, double x);

/* The x that lies this share of the way along a range, as the chart's scale has it. */
double chart_between(const struct chart *chart, struct range range, double share);

#endif
