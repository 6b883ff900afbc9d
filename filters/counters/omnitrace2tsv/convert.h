/* Tells what kind of file one input is, and turns it into rows. */
#ifndef OMNITRACE2TSV_CONVERT_H
#define OMNITRACE2TSV_CONVERT_H

#include "filters/counters/omnitrace2tsv/settings.h"

/* `argument` is the struct settings. */
void convert(struct extraction *job, void *argument);

#endif
