/* What the command line asks to have drawn. */
#ifndef TSVPLOT_REQUEST_H
#define TSVPLOT_REQUEST_H

#include "common/base/options.h"
#include "common/formula/formula.h"

enum style { STYLE_POINTS, STYLE_LINES, STYLE_BARS, STYLE_HEATMAP };

/* From IDEAL_FALLING to IDEAL_RISING, the value is the power of x that y should follow. */
enum ideal { IDEAL_FALLING = -1, IDEAL_FLAT, IDEAL_RISING, IDEAL_GUESSED, IDEAL_NONE };

enum legend_place {
	LEGEND_ANYWHERE,
	LEGEND_NONE,
	LEGEND_TOP,
	LEGEND_BOTTOM,
	LEGEND_LEFT,
	LEGEND_RIGHT,
	LEGEND_TOP_LEFT, /* this and the rest lie inside the frame */
	LEGEND_TOP_RIGHT,
	LEGEND_BOTTOM_LEFT,
	LEGEND_BOTTOM_RIGHT,
};

struct range {
	double low, high;
};

/* Of --color. */
struct colouring {
	struct text series; /* empty for all */
	char colour[sizeof "#rrggbb"];
};

struct request {
	struct strings x, y, by, facet, marker, label, tips, errors; /* COL,... as given */
	enum style style;
	bool is_stacked, is_horizontal, is_hatched, has_own_scales, hides_markers, is_in_order;
	bool log_x, log_y, is_linear;
	struct range x_limits, y_limits; /* an end that was not given is nan */
	struct range x_dates;            /* x_limits, should x be dates */
	double *levels;                  /* of --line */
	size_t level_count;
	struct formula *curves;
	size_t curve_count;
	enum ideal ideal;

	struct strings guides, events; /* the names of series */
	struct colouring *colourings;
	size_t colouring_count;
	enum legend_place legend;
	const char *title, *x_label, *y_label; /* NULL to take them from the table */

	const char *path, *size, *font; /* may be NULL */
	bool wants_script, skips_empty;
};

/* Adds tsvplot's options to `command`, and parses them all. `*files` gets the operands. */
const struct request *request_parse(struct command *command, int argc, char **argv,
                                    struct strings *files);

#endif
