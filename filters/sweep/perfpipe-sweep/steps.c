#include "filters/sweep/perfpipe-sweep/steps.h"

#include <sched.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/output.h"
#include "filters/sweep/perfpipe-sweep/commands.h"
#include "filters/sweep/perfpipe-sweep/expect.h"
#include "filters/sweep/perfpipe-sweep/extraction.h"
#include "filters/sweep/perfpipe-sweep/results.h"
#include "filters/sweep/perfpipe-sweep/survey.h"

enum { FEWEST_LANES = 8, MOST_LANES = 64 };

/* In bytes read: what opening a run costs, and the work that is worth the processes of a lane. */
enum { RUN_COST = 16 * 1024, LANE_WORK = 64 * 1024 * 1024 };

struct work {
	struct plan plan;
	size_t most_shards;
	size_t number; /* of the lane or shard */
	struct output output;
};

static size_t count_processors(void)
{
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) > MOST_LANES)
		return MOST_LANES;
	return (size_t)CPU_COUNT(&allowed);
}

/*
 * How many targets make gets to run side by side: a bare -j starts them all at once. A command that
 * is called for each run gets more than there are processors, since it waits more.
 */
static size_t count_lanes(const struct plan *plan)
{
	size_t processors = count_processors();
	uint64_t worthwhile = 1 + (plan->size + plan->runs.count * RUN_COST) / LANE_WORK;

	if (!extraction_is_ours(plan->settings[PLAN_EXTRACT]))
		return processors < FEWEST_LANES ? FEWEST_LANES : processors;
	return processors < worthwhile ? processors : (size_t)worthwhile;
}

static void list_lanes(const struct plan *plan, struct buffer *list)
{
	struct store store = store_open(plan->cache);
	size_t lanes = count_lanes(plan);
	bool busy[MOST_LANES] = {false};

	for (size_t i = 0; i < plan->runs.count; i++)
		busy[i % lanes] |= !store_has(&store, &plan->runs.items[i]);
	for (size_t lane = 0; lane < lanes; lane++)
		if (busy[lane])
			buffer_printf(list, "lane-%zu\n", lane);
	store_close(&store);
}

static void list_work(const struct plan *plan, struct buffer *list)
{
	buffer_printf(list, "%s\n", plan->key.digits);
	if (!result_is_current(plan, PLAN_JOINED)) {
		list_lanes(plan, list);
		buffer_add_string(list, "join\n");
	} else {
		expect_check(plan);
	}
	if (plan_reduces(plan) && !result_is_current(plan, PLAN_REDUCED))
		buffer_add_string(list, "reduce\n");
}

static bool choose_keys(const struct plan *plan)
{
	struct store store = store_open(plan->cache);
	bool has_all = store_choose_keys(&store, plan->runs);

	store_close(&store);
	return has_all;
}

/*
 * A table that passes for current although saved work is gone may rest on files that nobody watches
 * any more. The second look is for another make, which may have finished both since the first.
 */
static void consult_cache(const struct plan *plan)
{
	cache_create(plan->cache);
	if (choose_keys(plan) || !result_is_current(plan, PLAN_JOINED) || choose_keys(plan))
		return;
	cache_empty(plan->cache);
	choose_keys(plan);
}

static void make_plan(const struct sweep *sweep)
{
	struct plan plan = {.cache = sweep->cache};
	struct output output = output_standard();
	struct input runs;

	for (int i = 0; i < PLAN_SETTINGS; i++)
		plan.settings[i] = text_copy(text_trim(text_of(sweep->settings[i])));
	if (*plan.settings[PLAN_EXTRACT] == '\0')
		die_usage("a plan needs --extract COMMAND, which is EXTRACT in a Makefile");
	if (strcmp(plan.settings[PLAN_JOINED], plan.settings[PLAN_REDUCED]) == 0)
		die_usage("the joined and the reduced table need a name each");
	input_open(&runs, "-");
	survey_runs(&plan, input_peek(&runs, SIZE_MAX));
	input_finish(&runs);
	consult_cache(&plan);
	plan_save(&plan);
	list_work(&plan, &output.buffer);
	output_close(&output);
	plan_free(&plan);
}

static bool retire(struct work *work)
{
	results_retire(&work->plan);
	return true;
}

/* A failed run must not stop make from starting the other lanes; the join fails for it. */
static bool extract_lane(struct work *work)
{
	extraction_run(&work->plan, work->plan.runs, work->number, count_lanes(&work->plan));
	return true;
}

static bool list_missing_shards(struct work *work)
{
	struct shards shards = shards_cut(&work->plan, work->most_shards);
	struct store store = store_open(work->plan.cache);

	for (size_t i = 0; i < shards.count; i++)
		if (!shard_is_done(&work->plan, &store, &shards.items[i]))
			buffer_printf(&work->output.buffer, "%zu\n", i);
	store_close(&store);
	free(shards.items);
	return true;
}

static bool make_shard(struct work *work)
{
	struct shards shards = shards_cut(&work->plan, work->most_shards);

	if (work->number >= shards.count)
		die_usage("there is no shard %zu among %zu", work->number, shards.count);
	bool is_made = shard_make(&work->plan, &shards.items[work->number]);
	free(shards.items);
	return is_made;
}

static bool check(struct work *work)
{
	struct store store = store_open(work->plan.cache);

	results_check_runs(&work->plan, &store);
	store_close(&store);
	return true;
}

static bool join(struct work *work)
{
	results_join(&work->plan, work->most_shards);
	return true;
}

static bool reduce(struct work *work)
{
	results_reduce(&work->plan, work->most_shards);
	return true;
}

static const struct step {
	const char *name;
	bool takes_number; /* after the plan */
	bool (*run)(struct work *work);
} steps[] = {
	{"retire", false, retire},
	{"lane", true, extract_lane},
	{"shards", false, list_missing_shards},
	{"shard", true, make_shard},
	{"check", false, check},
	{"join", false, join},
	{"reduce", false, reduce},
};

static bool follow_plan(const struct sweep *sweep, const struct step *step, struct strings words)
{
	struct work work = {.output = output_standard()};
	struct key key;
	uint64_t number = 0;

	if (words.count != 2U + step->takes_number || !key_parse(text_of(words.items[1]), &key) ||
	    (step->takes_number && !text_to_unsigned(text_of(words.items[2]), &number)))
		die_usage("%s needs the name that the step 'plan' printed%s", step->name,
		          step->takes_number ? ", and a number" : "");
	plan_load(&work.plan, sweep->cache, key);
	commands_prefer_ours(
		(const char *[]){work.plan.settings[PLAN_EXTRACT], work.plan.settings[PLAN_REDUCE]},
		2);
	work.most_shards = (size_t)sweep->most_shards;
	work.number = number;
	bool done = step->run(&work);
	output_close(&work.output);
	plan_free(&work.plan);
	return done;
}

int step_run(const struct sweep *sweep, struct strings words)
{
	struct text name = text_of(words.count > 0 ? words.items[0] : "");

	for (size_t i = 0; i < COUNT_OF(steps); i++)
		if (text_is(name, steps[i].name))
			return follow_plan(sweep, &steps[i], words) ? EXIT_SUCCESS : EXIT_FAILURE;
	if (words.count == 1 && text_is(name, "plan"))
		make_plan(sweep);
	else if (words.count == 1 && text_is(name, "clean"))
		cache_empty(sweep->cache);
	else
		die_usage("there is no step %s; try 'perfpipe-sweep --help'", quote(name).string);
	return EXIT_SUCCESS;
}
