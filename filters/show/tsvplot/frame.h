/* A panel at its position on the canvas, with its two scales. */
#ifndef TSVPLOT_FRAME_H
#define TSVPLOT_FRAME_H

#include "filters/show/tsvplot/scale.h"

struct frame {
	struct canvas *canvas;
	const struct chart *chart;
	const struct panel *panel;
	struct box box;
	struct scale bottom, side;
	double heading;                     /* the room that it takes, with any values under it */
	double low_overflow, high_overflow; /* the same for the values of bars that are cut off */
	bool hides_values;                  /* of bars that are cut off */
};

/* The scale of the column that -x names. */
static inline const struct scale *frame_positions(const struct frame *frame)
{
	return frame->chart->request.is_horizontal ? &frame->side : &frame->bottom;
}

static inline const struct scale *frame_heights(const struct frame *frame)
{
	return frame->chart->request.is_horizontal ? &frame->bottom : &frame->side;
}

/* Where an x and a height lie on the canvas. */
static inline struct spot frame_spot(const struct frame *frame, double x, double height)
{
	double along = scale_position(frame_positions(frame), x);
	double up = scale_position(frame_heights(frame), height);

	return frame->chart->request.is_horizontal ? (struct spot){up, along}
	                                           : (struct spot){along, up};
}

/* False for a spot that is nan. */
static inline bool frame_holds(const struct frame *frame, struct spot spot)
{
	const double slack = 1e-6;

	return spot.x > frame->box.left - slack && spot.x < frame->box.right + slack &&
	       spot.y > frame->box.bottom - slack && spot.y < frame->box.top + slack;
}

enum { FRAME_CURVE_STEPS = 400 };

/* The x and the height of a --curve, at one of the steps from the frame's left to its right. */
static inline struct spot frame_sample_curve(const struct frame *frame, size_t curve, size_t step)
{
	double x =
		chart_between(frame->chart, frame->bottom.shown, (double)step / FRAME_CURVE_STEPS);

	return (struct spot){x, chart_curve(frame->chart, curve, x)};
}

#endif
