/* A chart as one gnuplot script. Its data are in it, and hold nothing but numbers of our making. */
#ifndef TSVPLOT_SCRIPT_H
#define TSVPLOT_SCRIPT_H

#include "filters/tsvplot/canvas.h"
#include "filters/tsvplot/chart.h"

/* The script draws to `path`, or to gnuplot's standard output if that is NULL. */
void script_write(struct buffer *script, const struct chart *chart, const struct canvas *canvas,
                  const char *path);

#endif
