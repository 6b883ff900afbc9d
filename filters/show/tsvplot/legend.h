/* The legend. It is laid out here, since gnuplot can only guess how wide its own is. */
#ifndef TSVPLOT_LEGEND_H
#define TSVPLOT_LEGEND_H

#include "filters/show/tsvplot/chart.h"
#include "filters/show/tsvplot/draw.h"

struct legend_entry {
	enum { ENTRY_SERIES, ENTRY_MARKER, ENTRY_IDEAL } kind;
	size_t index;    /* of the series or the marker */
	bool is_crowded; /* its line is drawn thin */
};

struct legend {
	enum legend_place place; /* never LEGEND_ANYWHERE */
	double width, height;

	const struct chart *chart;
	struct legend_entry *entries;
	size_t count;
	size_t columns;            /* 0 for one line, which starts with the title */
	double column_width, size; /* of the font */
	bool shortens;             /* a column is too narrow for some name */
};

/* Chooses its place and shape, and takes its room off `*room` unless it lies inside the frame. */
struct legend legend_plan(const struct canvas *canvas, const struct chart *chart, struct box *room);

/* `room` is what legend_plan() left, and `frame` surrounds the panels. */
void legend_write(struct canvas *canvas, const struct legend *legend, struct box room,
                  struct box frame);

/* What it covers, with the same arguments. */
struct box legend_box(const struct canvas *canvas, const struct legend *legend, struct box room,
                      struct box frame);

void legend_free(struct legend *legend);

#endif
