/* The walk over a log that the tables with rows for each record share. */
#ifndef DARSHAN2TSV_SCAN_H
#define DARSHAN2TSV_SCAN_H

#include "filters/darshan/darshan2tsv/reader.h"
#include "filters/darshan/darshan2tsv/tables.h"

#define RECORD_KEYS "module", "rank", "record", "path", "mount", "fs"

struct scan {
	struct extraction *job;
	struct settings *settings;
	struct reader reader;
	struct buffer keys; /* see scan_set_keys() */
};

/* Calls `add_module` at the start of each module in the set. `what` names their records. */
void scan_log(struct extraction *job, struct settings *settings, unsigned set, const char *what,
              void (*add_module)(struct scan *scan));

/* Makes `keys` the labels and RECORD_KEYS of the current record. */
void scan_set_keys(struct scan *scan);

/* After whole rows: lets them go once they have met their checksum, or when too many wait. */
void scan_commit(struct scan *scan);

#endif
