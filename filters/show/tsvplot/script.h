/* A chart as one gnuplot script. Its data are in it, and hold nothing but numbers of our making. */
#ifndef TSVPLOT_SCRIPT_H
#define TSVPLOT_SCRIPT_H

#include "filters/show/tsvplot/canvas.h"
#include "filters/show/tsvplot/chart.h"

/* Fills the canvas's script, which draws to `path`, or to standard output if that is NULL. */
void script_write(struct canvas *canvas, const struct chart *chart, const char *path);

#endif
