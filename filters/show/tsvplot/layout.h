/*
 * Where the panels lie. How much room their labels take depends on the panels' size, and that on
 * the labels, so the rulers are tried out until the margins hold them.
 */
#ifndef TSVPLOT_LAYOUT_H
#define TSVPLOT_LAYOUT_H

#include "filters/show/tsvplot/frame.h"

struct layout {
	struct canvas *canvas;
	const struct chart *chart;
	size_t columns, rows;
	struct box room;     /* for the panels with their labels */
	struct box frames;   /* around the panels alone */
	struct spot gap;     /* between two panels */
	struct box needs;    /* how far the labels reach out from each side of a panel */
	double low_overflow; /* the room for the values of bars that end below the scale */
	bool is_hemmed;      /* no name may slant */
	bool hides_names, hides_values;
};

/* Gives a canvas of no fixed size the height that the chart's panels and names need. */
void layout_size_canvas(struct canvas *canvas, const struct chart *chart);

/* Ends the program if `room` is too small for the panels. */
struct layout layout_plan(struct canvas *canvas, const struct chart *chart, struct box room);

/* Adds a panel's margins, rulers and heading to the script. */
struct frame layout_write_frame(struct layout *layout, size_t panel);

#endif
