/* The tables that add a log up: --job, --totals, --by-file and --findings. */
#ifndef DARSHAN2TSV_TOTAL_ROWS_H
#define DARSHAN2TSV_TOTAL_ROWS_H

#include "filters/darshan/darshan2tsv/settings.h"

struct extractor job_extractor(struct settings *settings);
struct extractor totals_extractor(struct settings *settings);
struct extractor files_extractor(struct settings *settings);
struct extractor findings_extractor(struct settings *settings);

#endif
