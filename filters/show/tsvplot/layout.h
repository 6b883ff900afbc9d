/*
 * Where the panels lie. How much room their labels take depends on the panels' size, and that on
 * the labels, so the frames are drawn in trials until their margins hold the labels.
 */
#ifndef TSVPLOT_LAYOUT_H
#define TSVPLOT_LAYOUT_H

#include "filters/show/tsvplot/frame.h"

/* How far what is drawn around a panel reaches out from it. */
struct margins {
	double left, bottom, right, top;
	double overhang;     /* of the labels along the bottom, past its left end */
	double low_overflow; /* of the values of bars that end below the scale */
	double colour_scale; /* of a heat map, at the right of all panels */
};

struct layout {
	struct canvas *canvas;
	const struct chart *chart;
	size_t columns, rows;
	struct box room; /* for the panels with their labels */
	bool may_slant;  /* the names along the bottom */

	struct margins margins;
	struct box frames; /* around the panels alone */
	struct spot gap;   /* between two panels */
};

/* Gives a canvas of no fixed size the height that the chart's panels and names need. */
void layout_size_canvas(struct canvas *canvas, const struct chart *chart);

/* Ends the program if `room` is too small for the panels. */
struct layout layout_plan(struct canvas *canvas, const struct chart *chart, struct box room);

/* Adds a panel's margins, scales and heading to the script. */
struct frame layout_write_frame(const struct layout *layout, size_t panel);

#endif
