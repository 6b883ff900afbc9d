/* How each series looks, in the chart and in its legend. */
#ifndef TSVPLOT_LOOK_H
#define TSVPLOT_LOOK_H

#include "filters/show/tsvplot/chart.h"
#include "filters/show/tsvplot/draw.h"

#define LOOK_OUTLINE "#202020"
#define LOOK_IDEAL "linecolor '#707070' linewidth 1 dashtype (3,3)"

struct style_text {
	char string[96];
};

/* In gnuplot's words, for a picture. */
const char *look_fill(size_t series); /* a bar's colour */
const char *look_ink(size_t series);  /* a line's or a marker's */
struct style_text look_line(size_t series, bool is_crowded);
struct style_text look_marker(const struct canvas *canvas, size_t series, bool is_crowded);

/* Whether black would be lost on the series' bars. */
bool look_is_dark(size_t series);

/* As asked, or because there are more series than colours. */
bool look_is_hatched(const struct chart *chart);

/* The colour of a series' hatching, or NULL if its pattern is none. */
const char *look_hatch_colour(size_t series);

/* Calls `stroke` with each line of a series' pattern that crosses the box. */
void look_hatch(size_t series, struct box box,
                void (*stroke)(void *context, struct spot from, struct spot to), void *context);

#endif
