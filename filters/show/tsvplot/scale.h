/*
 * The scale along one side of a frame, or of a heat map's colours. The caller says where it lies; a
 * scale_ function then adds the commands that set it up, and says how much room its labels take.
 */
#ifndef TSVPLOT_SCALE_H
#define TSVPLOT_SCALE_H

#include "filters/show/tsvplot/chart.h"
#include "filters/show/tsvplot/draw.h"

struct scale {
	struct canvas *canvas;
	const char *name;  /* "x" along the bottom, "y" up the side, or "cb" for colours */
	double start, end; /* along the canvas */
	double edge;       /* where it lies, the other way */
	double gap;        /* to keep free between it and its labels */
	double most_depth; /* that names may take */
	bool is_logarithmic, is_bare; /* a bare one has no labels */
	bool is_size;                 /* its tics go in powers of 1024 */
	bool may_slant;               /* its names, which then run past its start */

	struct range shown;   /* the values at `start` and `end` */
	double depth;         /* of the labels, from the edge */
	double before, after; /* how far they stick out past its ends */
	struct text shared;   /* the start of every name, if it was left off */
	bool hides_names;     /* some were left out, or shortened until they read the same */
};

/* Widens `range` to round numbers, but for the ends that `limits` fixes. */
void scale_numbers(struct scale *scale, struct range range, struct range limits);

/* The same with tics at the dimension's own values, such as counts of nodes. */
void scale_counts(struct scale *scale, const struct dimension *counts, struct range range,
                  struct range limits);

/* For many names that are evenly spaced numbers: tics at round values, between the names. */
void scale_bins(struct scale *scale, const struct dimension *bins);

void scale_dates(struct scale *scale, struct range range, struct range limits);

/* Names that do not fit are turned, made smaller, shortened, and at last thinned out. */
void scale_names(struct scale *scale, const struct dimension *dimension);

/* Where a value lies along the canvas. */
double scale_position(const struct scale *scale, double value);

/* The value, or the end of the scale that it lies beyond. */
double scale_clamp(const struct scale *scale, double value);

static inline bool scale_is_across(const struct scale *scale)
{
	return scale->name[0] == 'x';
}

/* The spot at a position along the canvas, `depth` out from the scale on its labels' side. */
struct spot scale_spot(const struct scale *scale, double position, double depth);

/* For the kinds of scale: 1, 2 or 5 times a power of ten, from `least` up. */
double scale_round_step(double least);

/* For the kinds of scale: set `shown`, and the range in the script. */
void scale_show(struct scale *scale, double from, double to);

/* For the kinds of scale: starts `set tics`, and returns the depth at which its labels start. */
double scale_start_tics(const struct scale *scale, bool has_marks, int angle);

#endif
