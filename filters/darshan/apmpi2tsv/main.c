#include <limits.h>
#include <stdlib.h>

#include "common/base/report.h"
#include "filters/darshan/apmpi2tsv/faults.h"
#include "filters/darshan/apmpi2tsv/summary.h"
#include "filters/darshan/apmpi2tsv/tables.h"

enum { USUAL_HEAD = 10 };

static struct extract_options extract;
static struct rank_settings settings = {&extract, rows_wide};
static bool long_table, rank_table, job_table, call_table, screen, quiet;
static struct summary summary;
static long head = -1;

static const struct option_spec options[] = {
	{0, "all", NULL, "add the calls that no rank made", .flag = &settings.all},
	{0, "sparse", NULL, "leave out each rank's calls that it did not make",
         .flag = &settings.sparse},
	{0, "long", NULL, "one row for each rank, call and metric", .flag = &long_table},
	{0, "ranks", NULL, "one row for each rank, with its totals", .flag = &rank_table},
	{0, "job", NULL, "one row for each log, with or without APMPI data", .flag = &job_table},
	{0, "calls", NULL, "one row for each call, summed over the ranks", .flag = &call_table},
	{0, "summary", NULL, "no table, but the screen that apmpi-summary shows", .flag = &screen},
	{0, "blocks", NULL, "the same screen with tabs, each line after its block's name",
         .flag = &summary.as_blocks},
	{0, "page-tables", "DIR", "write the blocks, and the numbers for plots, to this new folder",
         .string = &summary.page_folder},
	{0, "head", "N", "how many calls the screen lists (default 10)", .integer = &head,
         .most = LONG_MAX},
	{0, "quiet", NULL, "accepted for old scripts; changes nothing", .flag = &quiet},
	{0}};

static struct extractor choose_table(void)
{
	struct extractor extractor = {wide_columns, ranks_extract, &settings, .parallel = true};

	if (job_table && extract.matches.count > 0)
		die_usage("--job lists no calls, so it takes no --match");
	if (job_table)
		return (struct extractor){job_columns, job_extract, &extract, .parallel = true};
	if (call_table)
		return (struct extractor){call_columns, calls_extract, &extract, .parallel = true};
	if (long_table || rank_table) {
		extractor.columns = long_table ? long_columns : rank_columns;
		settings.add_rows = long_table ? rows_long : rows_totals;
	}
	return extractor;
}

static int summarize(struct strings files)
{
	static struct overview overview;
	struct input input;

	summary_open_log(&summary, &input, &extract, files);
	overview_read(&overview, &input);
	faults_require_job(&overview.reader);
	input_finish(&input);
	summary_add_mpi(&summary, &overview, head < 0 ? USUAL_HEAD : (size_t)head);
	summary_write(&summary);
	summary_free(&summary);
	overview_free(&overview);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Turn a Darshan log's MPI profile into a table, one "
	                                     "row for each rank and call.",
	                          .example = "apmpi2tsv -m 'REDUCE$' darshan/job.darshan"};

	options_add(&command, options);
	extract_add_options(&command, &extract);
	struct strings files = options_parse(&command, argc, argv);
	int summaries = screen + summary.as_blocks + (summary.page_folder != NULL);
	if (long_table + rank_table + job_table + call_table + summaries > 1)
		die_usage(
			"give only one of --long, --ranks, --job, --calls, --summary, --blocks and "
			"--page-tables");
	if (settings.all && settings.sparse)
		die_usage("give only one of --all and --sparse");
	if (summaries > 0)
		return summarize(files);
	if (head >= 0)
		die_usage("--head needs --summary; tsvsort --head cuts a table");

	struct extractor extractor = choose_table();
	extractor.usual_names = (const char *[]){"*.darshan", NULL};
	return extract_run(&extractor, &extract, files);
}
