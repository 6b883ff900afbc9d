#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/counters/omnitrace2tsv/counter_rows.h"
#include "filters/counters/omnitrace2tsv/region_rows.h"
#include "filters/counters/omnitrace2tsv/regions.h"
#include "filters/counters/omnitrace2tsv/trace.h"

static struct settings settings;
static const char *sockets;

static const struct option_spec options[] = {
	{0, "all", NULL, "every thread's readings of a meter, and regions with all inside them",
         .flag = &settings.all},
	{0, "sockets", "CPUS:...", "each socket's CPUs, as in 0-63:64-127", .string = &sockets},
	{0, "cumulative", NULL, "energy values are running totals, as before omnitrace 1.10.0",
         .flag = &settings.cumulative},
	{0, "differences", NULL, "energy values are differences, even if they only ever rise",
         .flag = &settings.differences},
	{0, "statistics", NULL, "add a profile's depth, count, mean, min, max and so on",
         .flag = &settings.statistics},
	{0}};

static const char *const *list_columns(void)
{
	static const char *const usual[] = {"time",  "pid",    "thread", "place",
	                                    "scope", "metric", "value",  "unit"};
	/* In the order of enum timemory_statistic. */
	static const char *const statistics[] = {"depth", "count", "mean",   "min",
	                                         "max",   "var",   "stddev", "self"};
	static const char *columns[COUNT_OF(usual) + COUNT_OF(statistics) + 2];
	const char **end = mempcpy(columns, usual, sizeof usual);

	if (settings.statistics)
		end = mempcpy(end, statistics, sizeof statistics);
	if (!settings.all)
		*end = "inclusive";
	return columns;
}

static const char *const profile_names[] = {"wall_clock*.txt", NULL};

static void convert(struct extraction *job, void *argument)
{
	struct energy energy = {job, argument};

	if (trace_is_next(&job->input))
		counter_rows_write(&energy);
	else
		region_rows_write(&energy);
	energy_finish(&energy);
	if (energy_is_usable(&energy))
		extract_commit(job);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn omnitrace's Perfetto counters and timemory profiles into a table.",
		.example = "omnitrace2tsv --sockets 0-63:64-127 omnitrace/perfetto-trace.proto | "
			   "tsvenergy"};

	options_add(&command, options);
	profile_add_options(&command, &settings.profile);
	extract_add_options(&command, &settings.extract);
	struct strings files = options_parse(&command, argc, argv);
	if (settings.cumulative && settings.differences)
		die_usage("give only one of --cumulative and --differences");
	if (settings.statistics && settings.profile.is_wanted)
		die_usage("--statistics do not add up, so --profile has none");
	if (settings.all && settings.profile.is_wanted)
		die_usage("give only one of --all and --profile");
	if (sockets)
		settings.sockets = sockets_parse(sockets);

	struct extractor extractor = {.columns = list_columns(),
	                              .usual_names =
	                                      (const char *[]){"perfetto-trace*.proto", NULL},
	                              .read = convert,
	                              .settings = &settings,
	                              .parallel = true};
	if (profile_is_wanted(&settings.profile)) {
		extractor.columns = profile_columns;
		extractor.usual_names = profile_names;
		extractor.read = convert_to_profile;
	}
	return extract_run(&extractor, &settings.extract, files);
}
