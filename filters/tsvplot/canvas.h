/* Where a chart is drawn: a kind of file, or the terminal. */
#ifndef TSVPLOT_CANVAS_H
#define TSVPLOT_CANVAS_H

#include "common/base/buffer.h"

struct canvas {
	const struct picture_format *format; /* NULL for the terminal */
	int width, height;                   /* in pixels, or in the terminal's characters */
	size_t columns, lines;               /* about how much text fits */
};

/* `path` is NULL for the terminal, and `size` is WIDTHxHEIGHT or NULL. Faults are usage errors. */
struct canvas canvas_choose(const char *path, const char *size);

/* Appends the `set terminal` line. */
void canvas_write(const struct canvas *canvas, struct buffer *script);

/* Appends what gnuplot drew; for the terminal, without the blanks around it. */
void canvas_show(const struct canvas *canvas, struct text drawn, struct buffer *out);

#endif
