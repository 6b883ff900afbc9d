/* A chart's own texts, around its panels: the title, and the names of the two sides. */
#ifndef TSVPLOT_CAPTIONS_H
#define TSVPLOT_CAPTIONS_H

#include "filters/show/tsvplot/layout.h"

/* Takes the title's room off the top of `room`. */
void captions_place_title(const struct canvas *canvas, const struct chart *chart, struct box *room);

/* What is left of `room` for the panels, inside the names of its sides. */
struct box captions_inside(const struct canvas *canvas, const struct chart *chart, struct box room);

/* `room` is the one that captions_inside() got, and `frame` any of the layout's. */
void captions_write(const struct layout *layout, const struct frame *frame, struct box room);

#endif
