/* timemory's regions, as the profile table. */
#ifndef OMNITRACE2TSV_REGIONS_H
#define OMNITRACE2TSV_REGIONS_H

#include "filters/counters/omnitrace2tsv/settings.h"

/* The `read` of an extractor. `argument` is the struct settings. */
void regions_extract(struct extraction *job, void *argument);

#endif
