/* A panel's `plot` command. Each thing that it draws has a clause there, and then its data. */
#ifndef TSVPLOT_PLOT_H
#define TSVPLOT_PLOT_H

#include "filters/show/tsvplot/frame.h"

/* Adds the command and its data to the script. */
void plot_write(const struct frame *frame);

/* The rest is for the files that write the clauses. */

struct plot {
	const struct frame *frame;
	const struct chart *chart;
	struct canvas *canvas;
	struct buffer command;
};

/* Starts a clause, which the caller finishes. Its data go in the canvas's script. */
struct buffer *plot_add_clause(struct plot *plot);
void plot_write_pair(const struct plot *plot, double x, double height, const char *after);
void plot_end_data(const struct plot *plot);

void plot_add_points(struct plot *plot, struct track track);
void plot_add_ideal(struct plot *plot, const struct track *track); /* one of the panel's */
void plot_add_curve(struct plot *plot, size_t curve);
void plot_add_bars(struct plot *plot, struct track track);
void plot_add_hatching(struct plot *plot, struct track track);
void plot_add_errors(struct plot *plot, struct track track);

#endif
