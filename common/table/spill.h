/* Sorted runs that wait on disk, in a spool, and their stable merge. */
#ifndef COMMON_TABLE_SPILL_H
#define COMMON_TABLE_SPILL_H

#include "common/io/output.h"
#include "common/table/sort_buffer.h"

/* A zeroed spill is empty, and has no file yet. */
struct spill {
	struct output spool;
	uint64_t *ends; /* of each run in the spool */
	size_t count, capacity;
};

/* Writes out a sorted buffer, as one run. */
void spill_add(struct spill *spill, const struct sort_buffer *rows);

/* Gives `take` each padded record in order, until it returns false. Leaves the spill empty. */
void spill_merge(struct spill *spill, bool (*take)(void *context, const char *record),
                 void *context);

#endif
