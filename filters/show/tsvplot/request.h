/* What the command line asks to have drawn. */
#ifndef TSVPLOT_REQUEST_H
#define TSVPLOT_REQUEST_H

#include "common/base/options.h"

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

struct request {
	struct strings x, y, by, facet, errors; /* COL,... as given */
	enum style style;
	bool is_stacked, is_horizontal, is_hatched, has_own_scales;
	bool log_x, log_y, is_linear;
	struct range x_limits, y_limits; /* an end that was not given is nan */
	double *levels;                  /* of --line */
	size_t level_count;
	enum ideal ideal;
	enum legend_place legend;
	const char *title, *x_label, *y_label; /* NULL to take them from the table */

	const char *path, *size, *font; /* may be NULL */
	bool wants_script;
};

/* Adds tsvplot's options to `command`, and parses them all. `*files` gets the operands. */
const struct request *request_parse(struct command *command, int argc, char **argv,
                                    struct strings *files);

#endif
