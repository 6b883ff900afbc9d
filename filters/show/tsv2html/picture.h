/* An SVG drawing on a page, where it can do nothing but show. */
#ifndef TSV2HTML_PICTURE_H
#define TSV2HTML_PICTURE_H

#include "common/base/buffer.h"

/* Whether a file that starts so is markup whose first element is <svg>. */
bool svg_begins(struct text start);

/* Whether the drawing is closed. One that is cut would show as a broken picture. */
bool svg_is_whole(struct text svg);

/* Whether it asks for more than half of a page's width, as a flame graph does. */
bool svg_is_wide(struct text svg);

/*
 * An <img> that holds the drawing. There a browser runs none of its scripts, fetches none of its
 * links, and keeps its names and styles apart from those of other drawings. The table that
 * tsvplot --tips left in it goes beside the <img>, as text for the page's script. Only a graph of
 * tsv2flame's gets a frame instead, in which it can zoom.
 */
void picture_write(struct buffer *page, struct text svg, struct text description);

#endif
