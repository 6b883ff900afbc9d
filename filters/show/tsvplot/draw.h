/* Text, lines and boxes at positions on the canvas, added to its script. */
#ifndef TSVPLOT_DRAW_H
#define TSVPLOT_DRAW_H

#include "filters/show/tsvplot/canvas.h"
#include "filters/show/tsvplot/quoting.h"

struct spot {
	double x, y;
};

struct box {
	double left, bottom, right, top;
};

struct lettering {
	const char *align; /* left, center or right, as the text reads */
	double room;       /* past this width, dots replace the text's middle */
	double size;       /* of the font */
	int angle;
};

/* How wide a cell (see row.h) is in the canvas's font, at most. */
double draw_width(const struct canvas *canvas, struct text cell);

/* Replaces `shown` with the cell's text, shortened to fit `room`. */
void draw_shorten(const struct canvas *canvas, struct text cell, double room, struct buffer *shown);

/* Appends a cell as a string in quotes, shortened so. */
void draw_string(struct canvas *canvas, struct text cell, double room, enum quoting use);

/* Appends the option that scales the font, if it needs one. */
void draw_font(struct canvas *canvas, double size);

/* Appends a spot as gnuplot's coordinates. */
void draw_spot(struct canvas *canvas, struct spot spot);

/* `spot` is half way up the text. */
void draw_text(struct canvas *canvas, struct spot spot, struct text cell, struct lettering how);

/* `style` is gnuplot's, such as "linewidth 2". */
void draw_line(struct canvas *canvas, struct spot from, struct spot to, const char *style);
void draw_box(struct canvas *canvas, struct box box, const char *colour, const char *border);

/* Rubs out the grid in a box, but none of the data. */
void draw_clearing(struct canvas *canvas, struct box box);

/* Appends the fewest digits that read back the same, and then `after`. */
void draw_double(struct canvas *canvas, double value, const char *after);

/* A value as a short label, to three digits or more. */
struct figure {
	char string[32];
};
struct figure draw_figure(double value);

/* A tic's label. 2500000 is 2.5M if the `largest` value on its axis is a million or more. */
struct figure draw_tic(double value, int digits, double largest);

/* A number of bytes, with K, M, G and so on for the powers of 1024. */
struct figure draw_size(double bytes);

#endif
