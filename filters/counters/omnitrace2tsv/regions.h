/* The regions of a timemory profile, as the profile table. */
#ifndef OMNITRACE2TSV_REGIONS_H
#define OMNITRACE2TSV_REGIONS_H

#include "filters/counters/omnitrace2tsv/settings.h"

/* The `read` of an extractor, whose `argument` is the struct settings. */
void convert_to_profile(struct extraction *job, void *argument);

#endif
