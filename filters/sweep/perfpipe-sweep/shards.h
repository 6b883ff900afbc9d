/*
 * A shard is some neighbouring runs, which one task of a job array extracts and then reduces to a
 * state of tsvagg's. Where a shard ends follows from its runs' paths alone, so a run that comes or
 * goes leaves the other shards as they were.
 */
#ifndef PERFPIPE_SWEEP_SHARDS_H
#define PERFPIPE_SWEEP_SHARDS_H

#include "filters/sweep/perfpipe-sweep/store.h"

struct shard {
	struct runs runs;
	struct key state;
	bool wants_state;
};

struct shards {
	struct shard *items; /* for the caller to free */
	size_t count;
};

/* Cuts the plan's runs into about `most` shards, or fewer. */
struct shards shards_cut(const struct plan *plan, size_t most);

bool shard_is_done(const struct plan *plan, const struct store *store, const struct shard *shard);

/* False if a run failed, or tsvagg did. */
bool shard_make(const struct plan *plan, const struct shard *shard);

#endif
