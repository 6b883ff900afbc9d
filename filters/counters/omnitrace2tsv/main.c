#include "filters/counters/omnitrace2tsv/convert.h"

static struct settings settings;
static const char *sockets;

static const struct option_spec options[] = {
	{0, "sockets", "CPUS:...", "each socket's CPUs, as in 0-63:64-127", .string = &sockets},
	{0, "cumulative", NULL, "energy values are running totals, as before omnitrace 1.10.0",
         .flag = &settings.cumulative},
	{0, "statistics", NULL, "add a profile's depth, count, mean, min, max and so on",
         .flag = &settings.statistics},
	{0}};

#define COLUMNS "time", "pid", "thread", "place", "scope", "metric", "value", "unit"

static const char *const columns[] = {COLUMNS, NULL};

/* In the order of enum timemory_statistic. */
static const char *const columns_with_statistics[] = {COLUMNS, "depth", "count",  "mean", "min",
                                                      "max",   "var",   "stddev", "self", NULL};

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn omnitrace's Perfetto counters and timemory profiles into a table.",
		.example = "omnitrace2tsv --sockets 0-63:64-127 omnitrace/perfetto-trace.proto | "
			   "tsvenergy"};

	options_add(&command, options);
	extract_add_options(&command, &settings.extract);
	struct strings files = options_parse(&command, argc, argv);
	if (sockets)
		settings.sockets = sockets_parse(sockets);

	struct extractor extractor = {
		.columns = settings.statistics ? columns_with_statistics : columns,
		.usual_names = (const char *[]){"perfetto-trace*.proto", NULL},
		.read = convert,
		.settings = &settings,
		.parallel = true};
	return extract_run(&extractor, &settings.extract, files);
}
