/*
 * The other files that a run's extraction has read, such as a config, a preset or definitions. Its
 * saved table holds only while they stay as they were. A run's reads are a line's worth of cells:
 * a version (see io/read_log.h) and a path for each file, each after a tab.
 */
#ifndef PERFPIPE_SWEEP_READS_H
#define PERFPIPE_SWEEP_READS_H

#include "common/base/options.h"
#include "common/io/read_log.h"
#include "filters/sweep/perfpipe-sweep/plan.h"

/* Has the commands that we start from now on write their log. */
void reads_start(const char *cache);

/*
 * Ends the log, and returns the reads of each of the operands of the call. A file that was not read
 * for one of them counts for all.
 */
struct buffer *reads_collect(const char *cache, struct strings operands);
void reads_free(struct buffer *reads, size_t count);

/* The versions that files have now; each is looked at once. Zeroed, it is ready. */
struct versions {
	struct dictionary paths;
	struct file_version *items;
	size_t capacity;
	struct buffer scratch;
};

/* Whether the files are as they were. If not, `*key` is extended by how they are now. */
bool reads_are_current(struct text reads, struct versions *versions, struct key *key);

void versions_free(struct versions *versions);

#endif
