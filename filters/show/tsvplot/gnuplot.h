/* Running gnuplot. */
#ifndef TSVPLOT_GNUPLOT_H
#define TSVPLOT_GNUPLOT_H

#include "common/base/buffer.h"

/*
 * Appends what the script draws to `picture`; any failure ends the program. The caller writes the
 * picture, because gnuplot takes no notice of a full disk.
 */
void gnuplot_run(struct text script, struct buffer *picture);

#endif
