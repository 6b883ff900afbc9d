#include "common/base/report.h"
#include "filters/gpu/ncu2tsv/rows.h"

static struct extract_options extracting;
static struct settings settings = {.statistic = STATISTIC_AVERAGE};
static bool gpu, roofline;
static const char *summary;

static const struct option_spec options[] = {
	{0, "gpu", NULL, "give a row for each launch, with its seconds", .flag = &gpu},
	{0, "roofline", NULL, "give each launch's flop, bytes and their ratios", .flag = &roofline},
	{0, "text-values", NULL, "also give the metrics whose values are text",
         .flag = &settings.text_values},
	{0, "summary", "WHICH", "give a summary's minimum, maximum or average, once",
         .string = &summary},
	{0}};

static enum statistic statistic_named(const char *name)
{
	static const char *const names[STATISTICS] = {"minimum", "maximum", "average"};

	for (enum statistic statistic = 0; statistic < STATISTICS; statistic++)
		if (strcmp(name, names[statistic]) == 0)
			return statistic;
	die_usage("--summary %s is none of minimum, maximum and average",
	          quote(text_of(name)).string);
}

static const char *const *choose_table(void)
{
	const char *const *gpu_columns = gpu_settle_options(&settings.gpu);

	gpu |= gpu_is_implied(&settings.gpu);
	if (gpu && roofline)
		die_usage("--roofline is a table of its own, and takes no --gpu, --kind or "
		          "--profile");
	if ((gpu || roofline) && (summary || settings.text_values))
		die_usage("--summary and --text-values are for the table of metrics");
	if ((settings.keeps_summary = summary != NULL))
		settings.statistic = statistic_named(summary);
	settings.table = gpu ? TABLE_GPU : roofline ? TABLE_ROOFLINE : TABLE_METRICS;
	return gpu ? gpu_columns : roofline ? roofline_columns : metric_columns;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn Nsight Compute's text and CSV into a table, "
			   "with values in base units.",
		.example =
			"ncu2tsv -m '^Duration$' gpu/ncu-before.txt\n"
			"ncu2tsv --roofline gpu/ncu-raw.csv |\n"
			"  tsvplot -x intensity -y flop_per_s --label kernel --log-x --log-y \\\n"
			"    --curve 'roof=min(1.5e12*x,9.7e12)' -o roofline.svg"};

	options_add(&command, options);
	gpu_add_options(&command, &settings.gpu);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	struct extractor extractor = {.columns = choose_table(),
	                              .read = rows_extract,
	                              .settings = &settings,
	                              .usual_names = (const char *[]){"*.csv", NULL},
	                              .parallel = true};

	return extract_run(&extractor, &extracting, files);
}
