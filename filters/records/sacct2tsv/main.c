#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/records/sacct2tsv/jobs.h"

static struct extract_options extracting;
static struct strings name_lists, names;
static const char *delimiter;
static bool by_job, with_steps;
static struct job_history history;
static struct wide_table table;

static const struct option_spec options[] = {
	{0, "steps", NULL, "a row for each line: the jobs, and their steps too",
         .flag = &with_steps},
	{0, "by-job", NULL, "refuse a step that has no job to fold into", .flag = &by_job},
	{0, "names", "FIELD,...", "the fields of output with no header, as given to sacct -o",
         .list = &name_lists},
	{0, "delimiter", "TEXT", "what stands between its cells, if not |", .string = &delimiter},
	{0}};

static void hold(struct extraction *job, const struct job_id *id, struct flat_record *record)
{
	struct buffer *leading = extract_row(job);

	row_text(leading, id->job);
	row_text(leading, id->task);
	row_text(leading, id->step);
	wide_start_row(&table, buffer_text(leading));
	leading->size = 0;
	flat_hold(record, job, &table);
}

/* So that the output of a time with no jobs still has its columns. */
static void add_columns(struct extraction *job, const struct layout *layout)
{
	for (size_t i = 0; i < layout->count; i++) {
		struct text name = text_of(layout->columns[i].name);

		if (layout->columns[i].kind < FIELD_TRES_LIST && extract_matches(job, name))
			wide_column(&table, name);
	}
}

static void read_accounts(struct extraction *job, void *settings)
{
	struct sacct_reader reader = {&job->input, extracting.allow_truncated};
	struct jobs jobs = {&reader, &history, by_job};

	(void)settings;
	if (names.count > 0)
		layout_name(&reader.layout, &names, delimiter ? delimiter : "|");
	if (!with_steps)
		while (jobs_next(&jobs))
			hold(job, &jobs.id, &jobs.record);
	else
		while (sacct_next(&reader))
			hold(job, &reader.id, &reader.record);
	if (!job->input.failure)
		add_columns(job, &reader.layout);
	jobs_free(&jobs);
	if (extracting.path_labels) /* which may tell clusters apart */
		job_history_free(&history);
	sacct_free(&reader);
}

static void write_accounts(struct output *output, void *settings)
{
	(void)settings;
	wide_write(&table, output);
	job_history_free(&history);
}

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Turn the output of Slurm's sacct into a row for each "
	                                     "job.\n"
	                                     "Times are in seconds, sizes in bytes, energy in "
	                                     "joules and frequencies in kHz.",
	                          .example = "sacct2tsv -m 'Elapsed|MaxRSS' scaling/sacct.txt"};

	options_add(&command, options);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	names = names_split("--names", &name_lists);
	if (by_job && with_steps)
		die_usage("give --by-job or --steps, not both");
	if (delimiter && !*delimiter)
		die_usage("--delimiter must not be empty");

	struct extractor extractor = {.columns = (const char *[]){"job", "task", "step", NULL},
	                              .read = read_accounts,
	                              .write_held = write_accounts,
	                              .held_count = &table.row_count};
	return extract_run(&extractor, &extracting, files);
}
