/* Users' text and pictures as HTML that can do nothing but show them. */
#ifndef TSV2HTML_HTML_H
#define TSV2HTML_HTML_H

#include "common/base/buffer.h"

/* <TAG>text</TAG> */
void html_element(struct buffer *page, const char *tag, struct text text);

/* Whether a file that starts so is markup whose first element is <svg>. */
bool svg_begins(struct text start);

/* Whether the drawing is closed. One that is cut would show as a broken picture. */
bool svg_is_whole(struct text svg);

/*
 * An <img> that holds the drawing. There a browser runs none of its scripts, fetches none of its
 * links, and keeps its names and styles apart from those of other drawings.
 */
void html_picture(struct buffer *page, struct text svg, struct text description);

#endif
