/* Text for a person at a terminal: rounded figures and aligned columns. */
#ifndef COMMON_FORMAT_SCREEN_H
#define COMMON_FORMAT_SCREEN_H

#include "common/base/buffer.h"

/* A rounded figure. Like quote()'s result, it lives to the end of the statement. */
struct figure {
	char string[48];
};

struct figure show_seconds(double time);             /* 12.345 or 1.20e-03 */
struct figure show_bytes(double count);              /* 16 B or 4.0 KiB */
struct figure show_share(double part, double whole); /* 8.3%, or - of nothing */

/* Appends `text`, or if it has over `most` characters, its start and "...". `most` is over 3. */
void screen_add_shortened(struct buffer *screen, struct text text, size_t most);

/*
 * Appends `rows`, which are lines of cells parted by tabs, in columns two spaces apart. `alignment`
 * has an l or an r for each column, and its last letter holds for the rest.
 */
void screen_add_columns(struct buffer *screen, struct text rows, const char *alignment);

/* Writes to standard output, with a ? for each control character, and closes it. Frees `screen`. */
void screen_print(struct buffer *screen);

#endif
