/* The names of a frame's curves and points, each near its own and clear of all else. */
#ifndef TSVPLOT_LABELS_H
#define TSVPLOT_LABELS_H

#include "filters/show/tsvplot/frame.h"

/* Adds them to the script, outside `legend`. Returns how many found no room, and were left off. */
size_t labels_write(const struct frame *frame, struct box legend);

#endif
