/* What the command line asks of every table. It is the argument of each *_extract(). */
#ifndef DARSHAN2TSV_SETTINGS_H
#define DARSHAN2TSV_SETTINGS_H

#include "common/extract/wide.h"
#include "filters/darshan/darshan2tsv/thresholds.h"

struct settings {
	struct extract_options extract;
	unsigned modules; /* the set that gets rows */
	struct thresholds thresholds;
	struct wide_table held; /* for --wide on records that vary in size */
};

#endif
