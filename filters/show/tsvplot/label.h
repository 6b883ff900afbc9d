/* Users' text in a gnuplot script, where it must stay text. */
#ifndef TSVPLOT_LABEL_H
#define TSVPLOT_LABEL_H

#include "common/base/buffer.h"

enum label_use {
	LABEL_PLAIN,
	LABEL_TIC, /* gnuplot takes these as formats, in which % is special */
};

/* Appends a string in quotes. With enhanced text off, nothing in it is run, expanded or marked up.
 */
void label_write(struct buffer *script, struct text text, enum label_use use);

/* Appends a path as a string in quotes, byte for byte, that cannot be taken for a command. */
void label_write_path(struct buffer *script, const char *path);

#endif
