#include "filters/darshan/apmpi2tsv/tables.h"

#include "filters/darshan/apmpi2tsv/faults.h"

const char *const job_columns[FACT_COUNT + 1] = {
	[FACT_VERSION] = "format_version",
	[FACT_JOB_ID] = "job_id",
	[FACT_USER_ID] = "user_id",
	[FACT_START] = "start",
	[FACT_END] = "end",
	[FACT_RUN_TIME] = "run_time",
	[FACT_RANKS] = "ranks",
	[FACT_COMMAND] = "command",
	[FACT_MODULES] = "modules",
	[FACT_SYNC] = "sync_flag",
	[FACT_VARIANCE] = "variance_total_time",
	[FACT_SYNC_VARIANCE] = "variance_sync_time",
	[FACT_PARTIAL_MODULES] = "partial_modules",
};

static bool has_row(struct reader *reader, bool allow_truncated)
{
	struct input *input = reader->input;

	if (input->failure)
		return input->cut && allow_truncated && !reader->profile.job_damaged &&
		       reader->profile.facts[FACT_MODULES].size > 0;
	return faults_require_job(reader);
}

void job_extract(struct extraction *job, void *argument)
{
	const struct extract_options *options = argument;
	struct reader reader;

	reader_start(&reader, &job->input);
	while (reader_next(&reader))
		continue;
	if (has_row(&reader, options->allow_truncated)) {
		struct buffer *row = extract_row(job);

		for (size_t i = 0; i < FACT_COUNT; i++)
			row_text(row, buffer_text(&reader.profile.facts[i]));
		row_end(row);
		extract_commit(job);
		reader_warn_if_partial(&reader);
		if (!reader.is_binary && reader.profile.has_apmpi && reader.records == 0)
			input_warn(&job->input, "the text lists APMPI but has none of its records");
	}
	reader_free(&reader);
}
