/* What the command line asks of every table. It is the argument of each *_extract(). */
#ifndef DARSHAN2TSV_SETTINGS_H
#define DARSHAN2TSV_SETTINGS_H

#include "common/extract/wide.h"
#include "filters/darshan/darshan2tsv/reader.h"
#include "filters/darshan/darshan2tsv/thresholds.h"

struct settings {
	struct extract_options extract;
	unsigned modules;   /* the set that gets rows */
	bool names_modules; /* with --module */
	struct thresholds thresholds;
	struct wide_table held;   /* for --wide on records that vary in size */
	bool has_explained_match; /* the warning that --match passes over layers has been given */
};

/* The modules of this log that get no rows, so that each byte counts once. */
static inline unsigned settings_repeats(const struct settings *settings,
                                        const struct reader *reader)
{
	return settings->names_modules ? 0 : modules_above(reader->present);
}

#endif
