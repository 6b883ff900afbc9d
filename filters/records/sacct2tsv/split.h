/* A line of sacct's as the cells of its layout. */
#ifndef SACCT2TSV_SPLIT_H
#define SACCT2TSV_SPLIT_H

#include "filters/records/sacct2tsv/layout.h"

enum fit { FITS, FITS_NOT, IS_OTHER_TEXT };

/* Sets each column's cell from a line that is not blank. FITS_NOT sets a `reason`, to be freed. */
enum fit split_line(struct layout *layout, struct text line, char **reason);

#endif
