/* What to draw: a table's rows as points, each with a place along x, a series and a height. */
#ifndef TSVPLOT_CHART_H
#define TSVPLOT_CHART_H

#include "common/table/table.h"
#include "filters/tsvplot/axis.h"

enum { CHART_POINT_LIMIT = 2000000, CHART_SERIES_LIMIT = 1000 };

enum style { STYLE_POINTS, STYLE_LINES, STYLE_BARS, STYLE_HEATMAP };

struct chart_options {
	const char *x, *y, *by; /* names of columns; `by` may be NULL */
	enum style style;
	bool log_x, log_y;
	const char *title, *x_label, *y_label; /* NULL to take them from the table */
};

struct point {
	double x, height; /* nan where there is nothing to draw */
	uint32_t series;  /* a place on that axis */
	uint32_t cell;    /* of x */
};

struct range {
	double low, high;
};

/* Its texts are cells (see row.h). Nothing here is freed, so keep it static. */
struct chart {
	const struct chart_options *options;
	struct axis x, series; /* in a heat map, the series are rows and heights are colours */
	struct buffer title, height_label;
	struct point *points; /* by series, then along x */
	size_t count;
	struct range x_range, height_range;

	struct dictionary metrics, units; /* of the heights, where the table tells them */
	size_t *series_units; /* for each cell of `series`; NULL unless that tells units apart */
};

/* Reads the rest of an open table. Bad input, or nothing to draw, ends the program. */
void chart_read(struct chart *chart, const struct chart_options *options, struct table *table);

/* Where the series that starts at a point ends. */
size_t chart_series_end(const struct chart *chart, size_t start);

/* Appends a series' name, with its unit if the others have other units. */
void chart_series_name(const struct chart *chart, size_t series, struct buffer *name);

#endif
