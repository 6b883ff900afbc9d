#include <limits.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/darshan/darshan2tsv/summary.h"
#include "filters/darshan/darshan2tsv/tables.h"

/* Those from FINDINGS on need thresholds, and those from SUMMARY on are no tables. */
enum view {
	LONG,
	WIDE,
	JOB,
	HEAT,
	DXT,
	TOTALS,
	FILES,
	FINDINGS,
	SUMMARY,
	BLOCKS,
	PAGE,
	VIEW_COUNT
};
enum { USUAL_HEAD = 5 };

static const struct {
	const char *name;
	struct extractor (*extractor)(struct settings *settings);
	unsigned usual, possible; /* the sets of modules without --module, and with it */
	bool has_metrics;
} views[VIEW_COUNT] = {
	[LONG] = {"the table of counters", long_extractor, COUNTER_MODULES,
                  COUNTER_MODULES | 1 << HEATMAP, true},
	[WIDE] = {"--wide", wide_extractor, COUNTER_MODULES, COUNTER_MODULES | 1 << HEATMAP, true},
	[JOB] = {"--job", job_extractor, COUNTER_MODULES},
	[HEAT] = {"--heatmap", heatmap_extractor, 1 << HEATMAP, LAYER_MODULES | 1 << HEATMAP},
	[DXT] = {"--dxt", dxt_extractor, TRACE_MODULES, TRACE_MODULES | 1 << POSIX | 1 << MPIIO},
	[TOTALS] = {"--totals", totals_extractor, COUNTER_MODULES, LAYER_MODULES, true},
	[FILES] = {"--by-file", files_extractor, COUNTER_MODULES, LAYER_MODULES},
	[FINDINGS] = {"--findings", findings_extractor, COUNTER_MODULES},
	[SUMMARY] = {"--summary", NULL, COUNTER_MODULES},
	[BLOCKS] = {"--blocks", NULL, COUNTER_MODULES},
	[PAGE] = {"--page-tables", NULL, COUNTER_MODULES},
};

static struct settings settings;
static struct summary summary;
static bool asked[VIEW_COUNT];
static struct strings module_lists;
static const char *thresholds;
static long head = -1;

static const struct option_spec options[] = {
	{0, "module", "NAME,...", "read these modules, such as POSIX or MPI-IO, or all",
         .list = &module_lists},
	{0, "wide", NULL, "one row for each record of one module", .flag = &asked[WIDE]},
	{0, "job", NULL, "one row for each log, with its bytes and seconds of I/O",
         .flag = &asked[JOB]},
	{0, "heatmap", NULL, "one row for each layer, rank and bin of time", .flag = &asked[HEAT]},
	{0, "dxt", NULL, "one row for each traced read and write", .flag = &asked[DXT]},
	{0, "totals", NULL, "the sums and the bandwidth of each layer", .flag = &asked[TOTALS]},
	{0, "by-file", NULL, "one row for each file, the costliest first", .flag = &asked[FILES]},
	{0, "findings", NULL, "one row for each likely cause of slow I/O",
         .flag = &asked[FINDINGS]},
	{0, "summary", NULL, "no table, but the screen that io-summary shows",
         .flag = &asked[SUMMARY]},
	{0, "blocks", NULL, "the same screen with tabs, each line after its block's name",
         .flag = &asked[BLOCKS]},
	{0, "page-tables", "DIR", "write the blocks, and the numbers for plots, to this new folder",
         .string = &summary.page_folder},
	{0, "thresholds", "FILE", "take the findings' thresholds from this table",
         .string = &thresholds},
	{0, "head", "N", "how many files the screen lists (default 5)", .integer = &head,
         .most = LONG_MAX},
	{0}};

static enum view choose_view(void)
{
	enum view chosen = LONG;

	asked[PAGE] = summary.page_folder != NULL;
	for (enum view view = 0; view < VIEW_COUNT; view++) {
		if (asked[view] && chosen != LONG)
			die_usage("give only one of %s and %s", views[chosen].name,
			          views[view].name);
		chosen = asked[view] ? view : chosen;
	}
	if (settings.extract.matches.count > 0 && !views[chosen].has_metrics)
		die_usage("%s lists no metrics, so it takes no --match", views[chosen].name);
	if (thresholds && chosen < FINDINGS)
		die_usage("--thresholds needs --findings or --summary");
	if (head >= 0 && chosen < SUMMARY)
		die_usage("--head needs --summary; tsvsort --head cuts a table");
	return chosen;
}

static unsigned choose_modules(enum view view)
{
	unsigned named = modules_parse(&module_lists, views[view].usual),
		 possible = views[view].possible;

	if (named && !possible)
		die_usage("%s covers all modules, so it takes no --module", views[view].name);
	if (named & ~possible && named != views[view].usual)
		die_usage("%s has no rows for the module %s%s", views[view].name,
		          modules[__builtin_ctz(named & ~possible)].name,
		          named & ~possible & TRACE_MODULES ? "; --dxt has" : "");
	return named ? named : views[view].usual;
}

static int summarize(struct strings files)
{
	static struct totals totals;
	struct input input;

	summary.as_blocks = asked[BLOCKS];
	summary_open_log(&summary, &input, &settings.extract, files);
	totals_read(&totals, &input, settings.modules, asked[PAGE] ? OVER_TIME : BY_FILE);
	input_finish(&input);
	summary_add_io(&summary, &totals, &settings.thresholds,
	               head < 0 ? USUAL_HEAD : (size_t)head);
	summary_write(&summary);
	summary_free(&summary);
	totals_free(&totals);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary =
			"Turn a Darshan log's I/O records into a table, one row for each counter.",
		.example = "darshan2tsv --module POSIX -m BYTES_WRITTEN io/job.darshan"};

	options_add(&command, options);
	extract_add_options(&command, &settings.extract);
	struct strings files = options_parse(&command, argc, argv);
	enum view view = choose_view();
	settings.modules = choose_modules(view);
	settings.names_modules = module_lists.count > 0;
	if (view >= FINDINGS)
		settings.thresholds = thresholds_load(thresholds);
	if (view >= SUMMARY)
		return summarize(files);

	struct extractor extractor = views[view].extractor(&settings);
	extractor.usual_names = (const char *[]){"*.darshan", NULL};
	return extract_run(&extractor, &settings.extract, files);
}
