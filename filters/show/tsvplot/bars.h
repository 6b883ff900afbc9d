/* Where bars lie, and the labels of those that --y-range cuts off. */
#ifndef TSVPLOT_BARS_H
#define TSVPLOT_BARS_H

#include "filters/show/tsvplot/frame.h"

/* In positions along x. */
double bars_width(const struct chart *chart);
double bars_middle(const struct chart *chart, const struct point *point);

/* The part of a bar that is inside the frame, on the canvas. */
struct box bars_box(const struct frame *frame, const struct point *point);

struct overflow {
	double depth;    /* that the labels take, outside the frame */
	bool is_crowded; /* so none was written */
};

/* Writes the value of each bar that ends beyond the high end of y, or else the low end. */
struct overflow bars_label_overflow(const struct frame *frame, bool is_high);

#endif
