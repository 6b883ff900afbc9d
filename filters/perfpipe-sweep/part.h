/*
 * A part is what the cache keeps of one run: the extractor's table, then a line for each `run` or
 * `report` number that it gave out, then a footer with the size of both.
 */
#ifndef PERFPIPE_SWEEP_PART_H
#define PERFPIPE_SWEEP_PART_H

#include "filters/perfpipe-sweep/plan.h"

/*
 * Makes the parts that are missing among every `stride`th run from `first`. A run that fails is
 * named and passed over; the result is whether none did.
 */
bool parts_make(const struct plan *plan, struct runs runs, size_t first, size_t stride);

/* Both are whole lines, and the table has a header. */
struct part {
	struct text table, numbers;
	struct text file;
};

/* Finds the table and the numbers in `file`. False if it is cut or otherwise not a part. */
bool part_parse(struct part *part, struct text file);

/* Maps a run's part. A damaged one is removed, and ends the program. */
struct part part_open(const char *cache, const struct run *run);
void part_close(struct part *part);

#endif
