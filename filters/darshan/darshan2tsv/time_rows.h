/* The tables that show I/O over time: --heatmap and --dxt. */
#ifndef DARSHAN2TSV_TIME_ROWS_H
#define DARSHAN2TSV_TIME_ROWS_H

#include "filters/darshan/darshan2tsv/settings.h"

struct extractor heatmap_extractor(struct settings *settings);
struct extractor dxt_extractor(struct settings *settings);

#endif
