/*
 * A flame graph's SVG, as far as the command that draws it and the pages that hold it must agree.
 */
#ifndef COMMON_FORMAT_FLAME_H
#define COMMON_FORMAT_FLAME_H

#include "common/base/buffer.h"

/* Appends the script for zoom and search, and closes the drawing. */
void flame_finish(struct buffer *svg);

/*
 * Whether a page may let this drawing run: it is shapes and text that refer to nothing, and then
 * our very script. If so, `height` is set to its pixels.
 */
bool flame_is_ours(struct text svg, uint64_t *height);

#endif
