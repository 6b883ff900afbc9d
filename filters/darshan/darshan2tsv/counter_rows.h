/* The tables of counters: the long one, and --wide. */
#ifndef DARSHAN2TSV_COUNTER_ROWS_H
#define DARSHAN2TSV_COUNTER_ROWS_H

#include "filters/darshan/darshan2tsv/settings.h"

struct extractor long_extractor(struct settings *settings);
struct extractor wide_extractor(struct settings *settings);

#endif
