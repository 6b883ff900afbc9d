/* Users' text in a gnuplot script, where it must stay text. */
#ifndef TSVPLOT_QUOTING_H
#define TSVPLOT_QUOTING_H

#include "common/base/buffer.h"

enum quoting {
	QUOTING_PLAIN,
	QUOTING_TIC, /* gnuplot takes these as formats, in which % is special */
};

/*
 * Appends a string in quotes. With enhanced text off, nothing in it is run, expanded or marked up.
 */
void quoting_write(struct buffer *script, struct text text, enum quoting use);

/* Appends a path as a string in quotes, byte for byte, that cannot be taken for a command. */
void quoting_write_path(struct buffer *script, const char *path);

#endif
