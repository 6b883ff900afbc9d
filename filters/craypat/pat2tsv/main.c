#include "common/base/report.h"
#include "filters/craypat/pat2tsv/rows.h"

static struct row_settings settings;

static const struct option_spec options[] = {
	{0, "hwpc", NULL, "only the whole program's counters and time", .flag = &settings.hwpc},
	{0, "title", "REGEX", "only the tables whose title matches; repeatable",
         .list = &settings.titles},
	{0, "scope", "REGEX", "only the rows whose scope matches; repeatable",
         .list = &settings.scopes},
	{0, "strict", NULL, "fail on any foreign line in a table", .flag = &settings.strict},
	{0}};

static const char *const columns[] = {"report", "table", "title", "scope", "kind",
                                      "metric", "value", "unit",  NULL};

/* Each thread compiles its own patterns; a faulty one is reported once, before any input. */
int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn CrayPat's reports into a table, one row for each number.",
		.example = "pat2tsv --hwpc craypat/sweep/heat_c1/exp_A.txt"};

	options_add(&command, options);
	profile_add_options(&command, &settings.profile);
	extract_add_options(&command, &settings.extract);
	struct strings files = options_parse(&command, argc, argv);
	matcher_check("--title", &settings.titles);
	matcher_check("--scope", &settings.scopes);
	bool is_profile = profile_is_wanted(&settings.profile);
	if (is_profile && (settings.hwpc || settings.titles.count > 0 || settings.scopes.count > 0))
		die_usage("--profile chooses its table itself, so leave out --hwpc, --title and "
		          "--scope");

	struct extractor extractor = {.columns = is_profile ? profile_columns : columns,
	                              .read = rows_extract,
	                              .settings = &settings,
	                              .free_local = rows_free_local,
	                              .parallel = true};
	return extract_run(&extractor, &settings.extract, files);
}
