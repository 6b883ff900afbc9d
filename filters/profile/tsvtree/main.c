#include <limits.h>

#include "common/base/report.h"
#include "filters/profile/figures.h"
#include "filters/profile/tsvtree/listing.h"

static struct runs_options reading;
static struct listing listing = {.top = -1};
static const char *callers, *callees, *least_share;
static bool wants_paths, wants_text;
static struct strings sort_lists;
static long head = -1;

static const struct option_spec options[] = {
	{0, "paths", NULL, "a row for each call path, not for each function", .flag = &wants_paths},
	{0, "callers", "NAME", "a row for each caller of this function", .string = &callers},
	{0, "callees", "NAME", "a row for each function that this one calls", .string = &callees},
	{0, "text", NULL, "an indented tree for a terminal", .flag = &wants_text},
	{0, "min-share", "SHARE", "cut that tree at this share, as in 0.05 or 5% (default: 1%)",
         .string = &least_share},
	{0, "total", NULL, "order the rows, and compare the ranks, by total and not by self",
         .flag = &listing.by_total},
	{0, "threads", NULL, "compare all threads, not the sums of each rank",
         .flag = &reading.keeps_threads},
	{0, "top", "N", "only the first N rows of each run and metric", .integer = &listing.top,
         .most = LONG_MAX},
	{0, "sort", "COL,...", "order all rows by these; each may end in :desc",
         .list = &sort_lists},
	{0, "head", "N", "write only the first N rows", .integer = &head, .most = LONG_MAX},
	{0}};

static void settle_options(void)
{
	if (wants_paths + wants_text + !!callers + !!callees > 1)
		die_usage("give only one of --paths, --callers, --callees and --text");
	if (wants_text && (reading.base || listing.top >= 0 || head >= 0 || sort_lists.count > 0))
		die_usage("--diff, --top, --sort and --head are for tables, not for --text");
	if (least_share && !wants_text)
		die_usage("--min-share needs --text; to cut a table, pipe it through tsvcalc -w "
		          "'total_share>=0.01'");
	listing.kind = callers       ? VIEW_CALLERS
	               : callees     ? VIEW_CALLEES
	               : wants_paths ? VIEW_PATHS
	                             : VIEW_FUNCTIONS;
	listing.subject = callers ? callers : callees;
	listing.is_diff = reading.base;
	reading.keeps_ranks = !wants_text && !listing.is_diff;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Say where a profile's time went: by function, path, caller or callee.\n"
			   "The row with an empty name is what lies outside all functions.\n"
			   "If the extractor had --per-rank, the ranks' imbalance is added.",
		.example = "stacks2tsv profile/before.perf | tsvtree --text"};
	struct output output = table_output();
	struct ranking ranking;
	struct runs runs;

	options_add(&command, options);
	runs_add_options(&command, &reading);
	struct strings files = options_parse(&command, argc, argv);
	settle_options();
	if (wants_text) {
		double share = share_parse(least_share ? least_share : "1%");

		runs_read(&runs, &reading, files);
		listing_write_text(&runs, share);
	} else {
		ranking_init(&ranking, &output, &sort_lists, head);
		runs_read(&runs, &reading, files);
		listing_write_table(&listing, &runs, &ranking);
		ranking_end(&ranking);
		output_close(&output);
	}
	runs_free(&runs);
	return EXIT_SUCCESS;
}
