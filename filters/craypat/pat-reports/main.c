#include "common/base/memory.h"
#include "common/base/options.h"
#include "common/base/report.h"
#include "common/base/threads.h"
#include "common/io/staging.h"
#include "common/number/parse.h"
#include "common/table/row.h"
#include "filters/craypat/pat-reports/jobs.h"

static struct jobs_settings settings = {.folder = "reports", .seconds = "300"};
static const char *plan;
static long most_jobs;

static const struct option_spec options[] = {
	{'o', "output", "FOLDER", "put the reports that are made here (default reports)",
         .string = &settings.folder},
	{0, "plan", "FILE", "write the runs to FILE, for tsvsets --expect", .string = &plan},
	{'j', "jobs", "N", "run N pat_reports at once (default: one for each CPU, up to 4)",
         .integer = &most_jobs, .least = 1, .most = 9999},
	{0, "timeout", "SECONDS", "give up on a pat_report after this long (default 300)",
         .string = &settings.seconds},
	{0}};

static void complete_settings(void)
{
	const char *program = getenv("PAT_REPORT");
	struct number seconds;

	if (!parse_number(text_of(settings.seconds), '.', &seconds) || !number_present(seconds) ||
	    number_sign(seconds) <= 0)
		die_usage("--timeout needs a number of seconds above 0, not %s",
		          quote(text_of(settings.seconds)).string);
	settings.program = program && *program ? program : "pat_report";
	settings.most = most_jobs > 0 ? (size_t)most_jobs : threads_allowed();
}

static void write_plan(const struct runs *runs)
{
	struct output output = output_create(staging_file(plan), plan);

	buffer_add_string(&output.buffer, "config\tset\n");
	for (size_t i = 0; i < runs->count; i++) {
		row_string(&output.buffer, runs->items[i].configuration);
		row_string(&output.buffer, runs->items[i].set);
		output_end_row(&output);
	}
	output_close(&output);
	staging_commit();
}

/* False if a run has no report. */
static bool list_reports(const struct runs *runs)
{
	struct output output = output_standard();
	bool complete = true;

	for (size_t i = 0; i < runs->count; i++)
		if (runs->items[i].report)
			buffer_printf(&output.buffer, "%s\n", runs->items[i].report);
		else
			complete = false;
	output_close(&output);
	return complete;
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... DIR",
		.summary = "List a report for each CrayPat run DIR/*_c*/exp_*, and make those that "
			   "are lacking.",
		.example = "pat-reports craypat/sweep | pat2tsv --hwpc --files-from -"};

	options_add(&command, options);
	struct strings folders = options_parse(&command, argc, argv);
	if (folders.count != 1)
		die_usage("give one folder, the one that holds *_c*/exp_*");
	complete_settings();

	/* pat_report must not take a path for an option. */
	char *folder =
		string_format("%s%s", *folders.items[0] == '-' ? "./" : "", folders.items[0]);
	struct runs runs = runs_find(folder);
	jobs_run(&settings, &runs);
	if (plan)
		write_plan(&runs);
	bool complete = list_reports(&runs);
	runs_free(&runs);
	free(folder);
	return complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
