/* Tells what kind of file one input is, and turns it into rows. */
#ifndef OMNITRACE2TSV_CONVERT_H
#define OMNITRACE2TSV_CONVERT_H

#include "filters/counters/omnitrace2tsv/settings.h"

/* Each is the `read` of an extractor, and `argument` the struct settings. */
void convert(struct extraction *job, void *argument);
void convert_to_profile(struct extraction *job, void *argument);

#endif
