#include "common/base/report.h"
#include "filters/gpu/rocprof2tsv/runs.h"

static struct extract_options extracting;
static struct session session;

static const struct option_spec options[] = {
	{0, "counters", NULL, "give a row for each counter of each launch",
         .flag = &session.counters},
	{0, "instances", NULL, "with --counters, give NAME[0], NAME[1]... instead of their total",
         .flag = &session.instances},
	{0}};

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE|FOLDER]...",
		.summary = "Turn rocprof's CSV files and databases into a table of kernels and "
			   "copies.",
		.example = "rocprof2tsv gpu/rocprof | tsvagg -g kind -a sum:seconds"};

	options_add(&command, options);
	gpu_add_options(&command, &session.gpu);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	const char *const *gpu_columns = gpu_settle_options(&session.gpu);
	if (session.counters && gpu_is_implied(&session.gpu))
		die_usage("--counters is a table of its own, and takes no --kind or --profile");
	if (session.instances && !session.counters)
		die_usage("--instances needs --counters");
	session.parts_by_labels = extracting.path_labels != NULL;

	struct extractor extractor = {
		.columns = session.counters ? counter_columns : gpu_columns,
		.read = runs_read,
		.read_end = runs_end,
		.settings = &session,
		.pools_repeats = true,
		.usual_names = (const char *[]){"*.csv", "*_results.db", "*.rpd", NULL}};
	return extract_run(&extractor, &extracting, files);
}
