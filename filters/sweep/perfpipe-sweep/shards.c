#include "filters/sweep/perfpipe-sweep/shards.h"

#include <unistd.h>

#include "common/base/memory.h"
#include "filters/sweep/perfpipe-sweep/extraction.h"
#include "filters/sweep/perfpipe-sweep/join.h"
#include "filters/sweep/perfpipe-sweep/query.h"

/* True for one path in `spacing`. That is a power of two, so doubling it only merges shards. */
static bool ends_shard(const char *path, size_t spacing)
{
	struct key key = key_of(text_of(path));

	return strtoull(key.digits + KEY_DIGITS / 2, NULL, 16) % spacing == 0;
}

/*
 * A shard cannot know how many runs and reports precede it, so it must not reduce by them.
 * Nor can it know whether another shard has read one of its files.
 */
static bool wants_states(const struct plan *plan)
{
	const char *reduce = plan->settings[PLAN_REDUCE];

	return plan_reduces(plan) && !plan_has_repeats(plan) &&
	       !query_names_column(reduce, "run") && !query_names_column(reduce, "report");
}

struct shards shards_cut(const struct plan *plan, size_t most)
{
	struct shards shards = {0};
	struct runs runs = {plan->runs.items};
	size_t capacity = 0, spacing = 1;
	bool wants_state = wants_states(plan);

	while (spacing * most < plan->runs.count)
		spacing *= 2;
	for (size_t i = 0; i < plan->runs.count; i++) {
		runs.count++;
		if (i + 1 < plan->runs.count && !ends_shard(plan->runs.items[i].path, spacing))
			continue;
		shards.items =
			grow(shards.items, &capacity, shards.count + 1, sizeof *shards.items);
		shards.items[shards.count++] = (struct shard){
			runs, key_extend(runs_key(runs), text_of(plan->settings[PLAN_REDUCE])),
			wants_state};
		runs = (struct runs){runs.items + runs.count};
	}
	return shards;
}

bool shard_is_done(const struct plan *plan, const struct store *store, const struct shard *shard)
{
	for (size_t i = 0; i < shard->runs.count; i++)
		if (!store_has(store, &shard->runs.items[i]))
			return false;
	return !shard->wants_state || cache_has(plan->cache, shard->state);
}

static bool make_state(const struct plan *plan, struct store *store, const struct shard *shard)
{
	struct path rows = cache_draft(plan->cache, runs_key(shard->runs));
	struct path draft = cache_draft(plan->cache, shard->state);

	join_runs(plan, store, shard->runs, output_create(rows.string, rows.string));
	struct output state = output_create(draft.string, draft.string);
	bool made = query_run_on(plan->settings[PLAN_REDUCE], rows.string, true, state.descriptor);
	output_close(&state);
	unlink(rows.string);
	if (made)
		cache_commit(plan->cache, draft.string, shard->state);
	else
		unlink(draft.string);
	return made;
}

bool shard_make(const struct plan *plan, const struct shard *shard)
{
	if (!extraction_run(plan, shard->runs, 0, 1))
		return false;
	struct store store = store_open(plan->cache);
	bool is_made = shard_is_done(plan, &store, shard) || make_state(plan, &store, shard);
	store_close(&store);
	return is_made;
}
