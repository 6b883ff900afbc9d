/* Text for a cell of a LaTeX table, in a document with no package for fonts or encodings. */
#ifndef TSV2TEX_LATEX_H
#define TSV2TEX_LATEX_H

#include "common/base/buffer.h"

/*
 * Appends `text` so that it is set as itself. A control character or a byte that is not UTF-8 is
 * shown as \xNN. The first character that pdflatex may not know gets a warning.
 */
void latex_escape(struct buffer *out, struct text text);

#endif
