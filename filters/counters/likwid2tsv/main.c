#include "common/extract/ranks.h"
#include "filters/counters/likwid2tsv/rows.h"

static struct row_settings settings;

static const struct option_spec options[] = {
	{0, "summaries", NULL, "add likwid's STAT tables: sum, minimum, maximum and average",
         .flag = &settings.with_summaries},
	{0}};

#define COLUMNS "region", "group", "time", "place", "kind", "metric", "value", "unit"

static const char *const columns[] = {"run", COLUMNS, NULL};
static const char *const columns_with_rank[] = {"run", "rank", COLUMNS, NULL};

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Turn the output of likwid-perfctr or likwid-mpirun "
	                                     "into a table, one row for each value.",
	                          .example = "likwid2tsv -m '^DP$' likwid/regions.txt"};

	options_add(&command, options);
	ranks_add_option(&command, &settings.with_rank);
	extract_add_options(&command, &settings.extract);
	struct strings files = options_parse(&command, argc, argv);

	/* Not parallel: an input's first row needs the number of runs in all those before it. */
	struct extractor extractor = {.columns = settings.with_rank ? columns_with_rank : columns,
	                              .read = rows_extract,
	                              .settings = &settings};
	return extract_run(&extractor, &settings.extract, files);
}
