/* The parts of a script that draw a heat map. */
#ifndef TSVPLOT_HEATMAP_H
#define TSVPLOT_HEATMAP_H

#include "filters/show/tsvplot/frame.h"

/* Adds a picture's colour scale to the right of `frame`, and returns how wide it is. */
double heatmap_write_scale(struct canvas *canvas, const struct chart *chart, struct box frame);

/* Cells show their numbers if there is room. A terminal with none gets a digit for a colour. */
void heatmap_plot(const struct frame *frame);

/* Appends what a terminal's title must say in place of the rows' label and the colour scale. */
void heatmap_explain(struct buffer *title, const struct frame *frame);

#endif
