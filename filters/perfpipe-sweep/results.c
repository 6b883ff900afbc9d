#include "filters/perfpipe-sweep/results.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/staging.h"
#include "filters/perfpipe-sweep/commands.h"
#include "filters/perfpipe-sweep/join.h"

enum { MOST_NAMED = 20 };

/* The receipt that the file at `path` would have as that table. */
static struct key receipt_of(const struct plan *plan, enum setting table, const char *path)
{
	const char *query = table == PLAN_REDUCED ? plan->settings[PLAN_REDUCE] : "";
	struct stat file = {.st_size = -1};

	stat(path, &file);
	int64_t state[] = {table, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
	return key_extend(key_extend(runs_key(plan->runs), text_of(query)),
	                  (struct text){(const char *)state, sizeof state});
}

bool result_is_current(const struct plan *plan, enum setting table)
{
	return cache_has(plan->cache, receipt_of(plan, table, plan->settings[table]));
}

static void retire(const struct plan *plan, enum setting table)
{
	const char *name = plan->settings[table];
	char *stale = string_format("%s.stale", name);
	struct stat file;

	if (lstat(name, &file) == 0 && !S_ISREG(file.st_mode))
		die("%s is not a plain file; name one in JOINED or REDUCED", name);
	if (!result_is_current(plan, table) && rename(name, stale) != 0 && errno != ENOENT)
		die("%s: cannot write: %s", stale, strerror(errno));
	free(stale);
}

void results_retire(const struct plan *plan)
{
	retire(plan, PLAN_JOINED);
	if (plan_reduces(plan))
		retire(plan, PLAN_REDUCED);
}

void results_check_runs(const struct plan *plan)
{
	struct dictionary present = cache_list(plan->cache);
	size_t missing = 0;

	for (size_t i = 0; i < plan->runs.count; i++) {
		const struct run *run = &plan->runs.items[i];

		if (dictionary_find(&present, key_text(&run->part)) == DICTIONARY_ABSENT &&
		    missing++ < MOST_NAMED)
			report("%s: failed or unfinished", run->path);
	}
	dictionary_free(&present);
	if (plan->runs.count == 0)
		die("RUNS matches no file");
	if (missing > 0)
		die("no %s, for lack of %zu of the %zu runs; the work on the others is kept",
		    plan->settings[PLAN_JOINED], missing, plan->runs.count);
}

/* The receipt is taken from our own file, since another make may replace the table at any time. */
static void publish(const struct plan *plan, enum setting table, const char *staged)
{
	char *stale = string_format("%s.stale", plan->settings[table]);

	cache_put(plan->cache, receipt_of(plan, table, staged), text_of(""));
	staging_commit();
	unlink(stale);
	free(stale);
}

static void keep(struct dictionary *kept, struct key key)
{
	dictionary_add(kept, key_text(&key));
}

static void prune(const struct plan *plan, struct shards shards)
{
	struct dictionary kept = {0};

	keep(&kept, plan->key);
	keep(&kept, receipt_of(plan, PLAN_JOINED, plan->settings[PLAN_JOINED]));
	keep(&kept, receipt_of(plan, PLAN_REDUCED, plan->settings[PLAN_REDUCED]));
	for (size_t i = 0; i < plan->runs.count; i++)
		keep(&kept, plan->runs.items[i].part);
	for (size_t i = 0; i < shards.count; i++)
		keep(&kept, shards.items[i].state);
	cache_prune(plan->cache, &kept);
	dictionary_free(&kept);
}

void results_join(const struct plan *plan, struct shards shards)
{
	const char *name = plan->settings[PLAN_JOINED];

	if (result_is_current(plan, PLAN_JOINED))
		return;
	results_check_runs(plan);
	const char *staged = staging_file(name);
	join_runs(plan->cache, plan->runs, output_create(staged, name));
	publish(plan, PLAN_JOINED, staged);
	prune(plan, shards);
}

static bool has_states(const struct plan *plan, struct shards shards)
{
	for (size_t i = 0; i < shards.count; i++)
		if (!cache_has(plan->cache, shards.items[i].state))
			return false;
	return shards.count > 0;
}

/* If they cannot be combined they are removed, so that a damaged one is made again. */
static bool combine_states(const struct plan *plan, struct shards shards, int output)
{
	struct strings arguments = {0};

	strings_add(&arguments, "--combine");
	for (size_t i = 0; i < shards.count; i++)
		strings_add(
			&arguments,
			text_copy(text_of(cache_path(plan->cache, shards.items[i].state).string)));
	bool combined = commands_tsvagg(plan->settings[PLAN_REDUCE], arguments, output);
	for (size_t i = 1; i < arguments.count; i++) {
		if (!combined)
			unlink(arguments.items[i]);
		free((void *)arguments.items[i]);
	}
	free(arguments.items);
	return combined;
}

static bool reduce_joined(const struct plan *plan, int output)
{
	const char *joined = plan->settings[PLAN_JOINED];
	bool reduced = commands_tsvagg(plan->settings[PLAN_REDUCE],
	                               (struct strings){(const char *[]){"--", joined}, 2}, output);

	if (reduced && !result_is_current(plan, PLAN_JOINED))
		die("%s changed while it was in use; run make again", joined);
	return reduced;
}

void results_reduce(const struct plan *plan, struct shards shards)
{
	const char *name = plan->settings[PLAN_REDUCED];

	if (!plan_reduces(plan) || result_is_current(plan, PLAN_REDUCED))
		return;
	const char *staged = staging_file(name);
	struct output output = output_create(staged, name);
	if (!(has_states(plan, shards) ? combine_states(plan, shards, output.descriptor)
	                               : reduce_joined(plan, output.descriptor)))
		die("no %s, since tsvagg failed", name);
	output_close(&output);
	publish(plan, PLAN_REDUCED, staged);
}
