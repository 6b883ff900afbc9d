/* The tables, and what the command line asks of each. */
#ifndef DARSHAN2TSV_TABLES_H
#define DARSHAN2TSV_TABLES_H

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

/* Of counters, in counter_rows.c: the long table, and --wide. */
struct extractor long_extractor(struct settings *settings);
struct extractor wide_extractor(struct settings *settings);

/* Of I/O over time, in time_rows.c: --heatmap and --dxt. */
struct extractor heatmap_extractor(struct settings *settings);
struct extractor dxt_extractor(struct settings *settings);

/* Of sums, in total_rows.c: --job, --totals, --by-file and --findings. */
struct extractor job_extractor(struct settings *settings);
struct extractor totals_extractor(struct settings *settings);
struct extractor files_extractor(struct settings *settings);
struct extractor findings_extractor(struct settings *settings);

#endif
