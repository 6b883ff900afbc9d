/* A panel at its place on the canvas, with its two rulers. */
#ifndef TSVPLOT_FRAME_H
#define TSVPLOT_FRAME_H

#include "filters/show/tsvplot/ruler.h"

struct frame {
	struct canvas *canvas;
	const struct chart *chart;
	const struct panel *panel;
	struct box box;
	struct ruler bottom, side;
};

/* The ruler of the column that -x names. */
static inline const struct ruler *frame_places(const struct frame *frame)
{
	return frame->chart->request.is_horizontal ? &frame->side : &frame->bottom;
}

static inline const struct ruler *frame_heights(const struct frame *frame)
{
	return frame->chart->request.is_horizontal ? &frame->bottom : &frame->side;
}

#endif
