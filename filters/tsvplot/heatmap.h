/* The part of a script that draws a heat map. */
#ifndef TSVPLOT_HEATMAP_H
#define TSVPLOT_HEATMAP_H

#include "filters/tsvplot/canvas.h"
#include "filters/tsvplot/chart.h"

/* Cells show their numbers if there is room. A terminal with none gets a digit for a colour. */
void heatmap_write(struct buffer *script, const struct chart *chart, const struct canvas *canvas);

/* Appends what a terminal's title must say in place of the rows' label and the colour scale. */
void heatmap_explain(struct buffer *title, const struct chart *chart, const struct canvas *canvas);

#endif
