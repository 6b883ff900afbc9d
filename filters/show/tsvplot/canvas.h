/*
 * Where a chart is drawn: a kind of file, or the terminal. Lengths are in ems of the font, or in
 * the terminal's characters, and positions count from the bottom left. So one layout serves all.
 */
#ifndef TSVPLOT_CANVAS_H
#define TSVPLOT_CANVAS_H

#include "common/base/buffer.h"

enum { CANVAS_FONT_SIZE = 10 }; /* of an em, as the script names it */
#define CANVAS_PEN 0.075        /* how wide the script's `linewidth 1` is */

struct canvas {
	const struct picture_format *format; /* NULL for the terminal */
	double width, height;
	double line, space; /* the height of a line of text, and the gap between two things */
	double em;          /* in the unit of the terminal's size */
	struct text font;
	bool can_grow; /* no size was asked for */
	struct buffer script;
	struct buffer tips; /* the table that an SVG carries for tsv2html, as XML */
};

/* The arguments are those of -o, --size and --font, or NULL. Faults are usage errors. */
struct canvas canvas_choose(const char *path, const char *size, const char *font);

/* Makes it at least so high, if it can grow. */
void canvas_grow(struct canvas *canvas, double height);

/* Starts the script. */
void canvas_start(struct canvas *canvas);

/* Whether it is a picture of the format that ends so, such as ".svg". */
bool canvas_is(const struct canvas *canvas, const char *suffix);

/* How many pixels an em has; 0 unless the picture is made of them. */
double canvas_pixels(const struct canvas *canvas);

/* gnuplot's `pointsize` for a marker of this width in a picture. */
double canvas_point_size(const struct canvas *canvas, double width);

/* Appends what gnuplot drew: with any tips, or for the terminal without the blanks around it. */
void canvas_show(const struct canvas *canvas, struct text drawn, struct buffer *out);

#endif
