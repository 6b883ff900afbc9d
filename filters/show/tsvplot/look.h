/* How each series looks, in the chart and in its legend. */
#ifndef TSVPLOT_LOOK_H
#define TSVPLOT_LOOK_H

#include "filters/show/tsvplot/chart.h"
#include "filters/show/tsvplot/draw.h"

#define LOOK_OUTLINE "#202020"
#define LOOK_CURVE "#303030"
#define LOOK_IDEAL "linecolor '#707070' linewidth 1 dashtype (3,3)"

/* How wide a marker is, in ems. */
#define LOOK_DOT 0.2
#define LOOK_MARKER 0.45

enum role { ROLE_GUIDE, ROLE_PLAIN, ROLE_EVENTS }; /* in the order of drawing */

/* In gnuplot's words, for a picture. */
struct look {
	enum role role;
	const char *ink, *fill; /* the colours of a line or marker, and of a bar */
	bool has_line, has_markers;
	const char *dashes;
	int shape;
};

/* `series` and `marker` are positions in their dimensions. */
struct look look_of(const struct chart *chart, size_t series, size_t marker);

struct style_text {
	char string[96];
};

struct style_text look_line(struct look look, bool is_crowded);
struct style_text look_marker(const struct canvas *canvas, struct look look, double width);

/* Whether a track has too many points for each to have a marker of the usual size. */
bool look_is_crowded(struct look look, struct track track);

/* The colour of a --color that names no series, or NULL. */
const char *look_shared_colour(const struct chart *chart);

/* Whether black would be lost on a colour. */
bool look_is_dark(const char *colour);

/* As asked, or because there are more series than colours. */
bool look_is_hatched(const struct chart *chart);

/* The colour of a series' hatching, or NULL if its pattern is none. */
const char *look_hatch_colour(const struct chart *chart, size_t series);

/* Calls `stroke` with each line of a series' pattern that crosses the box. */
void look_hatch(size_t series, struct box box,
                void (*stroke)(void *context, struct spot from, struct spot to), void *context);

#endif
