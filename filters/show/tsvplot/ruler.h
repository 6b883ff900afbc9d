/*
 * One of gnuplot's axes. The caller says where it lies; a ruler_ function then adds the commands
 * that set it up, and says how much room its labels take.
 */
#ifndef TSVPLOT_RULER_H
#define TSVPLOT_RULER_H

#include "filters/show/tsvplot/chart.h"
#include "filters/show/tsvplot/draw.h"

struct ruler {
	struct canvas *canvas;
	const char *name;  /* "x" along the bottom, "y" up the side, or "cb" for colours */
	double start, end; /* along the canvas */
	double edge;       /* where it lies, the other way */
	double gap;        /* to keep free between it and its labels */
	double most_depth; /* that names may take */
	bool is_logarithmic, is_bare; /* a bare one has no labels */
	bool is_hemmed;               /* slanted names could run into another panel */

	struct range shown;   /* the values at `start` and `end` */
	double depth;         /* of the labels, from the edge */
	double before, after; /* how far they stick out past its ends */
	struct text shared;   /* the start of every name, if it was left off */
	bool hides_names;     /* some were left out, or shortened until they read the same */
};

/* Widens `range` to round numbers, but for the ends that `limits` fixes. */
void ruler_numbers(struct ruler *ruler, struct range range, struct range limits);

/* The same with tics at the axis's own values, such as counts of nodes. */
void ruler_counts(struct ruler *ruler, const struct axis *axis, struct range range,
                  struct range limits);

void ruler_dates(struct ruler *ruler, struct range range, struct range limits);

/* Names that do not fit are turned, made smaller, shortened, and at last thinned out. */
void ruler_names(struct ruler *ruler, const struct axis *axis);

/* Where a value lies along the canvas. */
double ruler_place(const struct ruler *ruler, double value);

/* The value, or the end of the ruler that it lies beyond. */
double ruler_clamp(const struct ruler *ruler, double value);

static inline bool ruler_is_across(const struct ruler *ruler)
{
	return ruler->name[0] == 'x';
}

/* The spot at a place along the canvas, `depth` out from the ruler on its labels' side. */
struct spot ruler_spot(const struct ruler *ruler, double place, double depth);

/* For the kinds of ruler: set `shown`, and the range in the script. */
void ruler_show(struct ruler *ruler, double from, double to);

/* For the kinds of ruler: starts `set tics`, and returns the depth at which its labels start. */
double ruler_start_tics(const struct ruler *ruler, bool has_marks, int angle);

#endif
