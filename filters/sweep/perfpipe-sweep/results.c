#include "filters/sweep/perfpipe-sweep/results.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/staging.h"
#include "filters/sweep/perfpipe-sweep/commands.h"
#include "filters/sweep/perfpipe-sweep/expect.h"
#include "filters/sweep/perfpipe-sweep/join.h"
#include "filters/sweep/perfpipe-sweep/query.h"

enum { MOST_NAMED = 20 };

static struct key extend_by_file(struct key key, const char *path)
{
	struct stat file = {.st_size = -1};

	stat(path, &file);
	int64_t state[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
	return key_extend(key, TEXT_OF_OBJECT(state));
}

/* The receipt that the file at `path` would have as that table. */
static struct key receipt_of(const struct plan *plan, enum setting table, const char *path)
{
	const char *reduce = table == PLAN_REDUCED ? plan->settings[PLAN_REDUCE] : "";
	struct key key = extend_by_file(key_extend(runs_key(plan->runs), text_of(reduce)), path);
	char *figure = query_figure(reduce);

	if (figure)
		key = extend_by_file(key, figure);
	free(figure);
	return key;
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
	cache_lock(plan->cache);
	retire(plan, PLAN_JOINED);
	if (plan_reduces(plan))
		retire(plan, PLAN_REDUCED);
}

void results_check_runs(const struct plan *plan, const struct store *store)
{
	size_t missing = 0;

	for (size_t i = 0; i < plan->runs.count; i++)
		if (!store_has(store, &plan->runs.items[i]) && missing++ < MOST_NAMED)
			report("%s: failed or unfinished", plan->runs.items[i].path);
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

static void prune(const struct plan *plan, struct store *store, size_t most_shards)
{
	struct shards shards = shards_cut(plan, most_shards);
	struct dictionary kept = {0};

	keep(&kept, plan->key);
	keep(&kept, receipt_of(plan, PLAN_JOINED, plan->settings[PLAN_JOINED]));
	keep(&kept, receipt_of(plan, PLAN_REDUCED, plan->settings[PLAN_REDUCED]));
	store_tidy(store, plan->runs, &kept);
	for (size_t i = 0; i < shards.count; i++)
		keep(&kept, shards.items[i].state);
	cache_prune(plan->cache, &kept, plan->key);
	free(shards.items);
	dictionary_free(&kept);
}

void results_join(const struct plan *plan, size_t most_shards)
{
	const char *name = plan->settings[PLAN_JOINED];

	cache_lock(plan->cache);
	if (result_is_current(plan, PLAN_JOINED))
		return;
	struct store store = store_open(plan->cache);
	results_check_runs(plan, &store);
	const char *staged = staging_file(name);
	struct runs runs = join_drop_repeats(&store, plan->runs);
	join_runs(plan, &store, runs, output_create(staged, name));
	join_check_labels(&store, runs);
	free(runs.items);
	publish(plan, PLAN_JOINED, staged);
	prune(plan, &store, most_shards);
	store_close(&store);
	expect_check(plan);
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
	bool combined = query_run(plan->settings[PLAN_REDUCE], arguments, output);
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
	bool reduced = query_run_on(plan->settings[PLAN_REDUCE], joined, false, output);

	if (reduced && !result_is_current(plan, PLAN_JOINED))
		die("%s changed while it was in use; run make again", joined);
	return reduced;
}

static void aggregate(const struct plan *plan, size_t most_shards, const char *path)
{
	const char *name = plan->settings[PLAN_REDUCED];
	struct shards shards = shards_cut(plan, most_shards);
	struct output output = output_create(path, name);

	if (!(has_states(plan, shards) ? combine_states(plan, shards, output.descriptor)
	                               : reduce_joined(plan, output.descriptor)))
		die("no %s, since tsvagg failed", name);
	output_close(&output);
	free(shards.items);
}

static bool is_same_file(const char *a, const char *b)
{
	struct stat first, second;

	return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
	       first.st_ino == second.st_ino;
}

/*
 * What the pipeline prints takes the place of tsvagg's table at `staged`. If it writes a figure
 * instead, the table stays. False if that figure is REDUCED itself.
 */
static bool pass_on(const struct plan *plan, const char *staged)
{
	const char *name = plan->settings[PLAN_REDUCED], *reduce = plan->settings[PLAN_REDUCE];
	struct path draft = cache_draft(plan->cache, key_of(text_of(reduce)));
	struct output output = output_create(draft.string, draft.string);
	char *script = string_format("exec <\"$1\"; %s", query_pipeline(reduce));
	char *figure = query_figure(reduce);
	int status = commands_script(script, (struct strings){&staged, 1}, output.descriptor);

	output_close(&output);
	struct text printed = cache_map(draft.string);
	if (status == 0 && (printed.size > 0 || !figure)) {
		output = output_create(staged, name);
		output_write(&output, printed);
		output_close(&output);
	}
	cache_unmap(printed);
	unlink(draft.string);
	if (status != 0)
		die("no %s, since the pipeline in REDUCE failed with exit status %d", name, status);
	bool is_staged = !figure || !is_same_file(figure, name);
	free(script);
	free(figure);
	return is_staged;
}

void results_reduce(const struct plan *plan, size_t most_shards)
{
	const char *name = plan->settings[PLAN_REDUCED];

	cache_lock(plan->cache);
	if (!plan_reduces(plan) || result_is_current(plan, PLAN_REDUCED))
		return;
	const char *staged = staging_file(name);
	aggregate(plan, most_shards, staged);
	if (query_pipeline(plan->settings[PLAN_REDUCE]) && !pass_on(plan, staged)) {
		staging_discard();
		staged = name;
	}
	publish(plan, PLAN_REDUCED, staged);
}
