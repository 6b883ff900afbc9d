/*
 * Running EXTRACT. One of our own extractors gets many runs in a call. Any other command gets one,
 * since only ours can say which rows came from which.
 */
#ifndef PERFPIPE_SWEEP_EXTRACTION_H
#define PERFPIPE_SWEEP_EXTRACTION_H

#include "filters/sweep/perfpipe-sweep/plan.h"

/* Whether EXTRACT is an extractor of ours with its options, and nothing else. */
bool extraction_is_ours(const char *extract);

/*
 * Saves the tables that are missing among every `stride`th run from `first`. A run that fails is
 * named and passed over; the result is whether none did.
 */
bool extraction_run(const struct plan *plan, struct runs runs, size_t first, size_t stride);

#endif
