#include "filters/apmpi2tsv/job.h"

#include "filters/apmpi2tsv/reader.h"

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

/* Welford's running mean, and the sum of squared distances from it. */
struct spread {
	long double count, mean, squares;
};

/* Adds `times` equal values. */
static void spread_add(struct spread *spread, long double value, int64_t times)
{
	long double distance = value - spread->mean, before = spread->count;

	spread->count += (long double)times;
	long double share = (long double)times / spread->count;
	spread->mean += distance * share;
	spread->squares += distance * distance * share * before;
}

/* The population variance over all ranks, where the runtime has not given it. */
static void fill_variance(struct reader *reader, enum fact fact, struct spread spread)
{
	struct profile *profile = &reader->profile;
	struct buffer *cell = &profile->facts[fact];
	char digits[FORMAT_SIZE];

	if (!profile_is_whole(profile))
		cell->size = 0;
	if (!profile_is_whole(profile) || cell->size > 0 || profile->ranks == 0 ||
	    reader->input->failure)
		return;
	spread_add(&spread, 0, profile->ranks - reader->records);
	double variance = (double)(spread.squares / spread.count);
	if (profile->in_microseconds)
		buffer_printf(cell, "%.6f", variance / 1e12);
	else
		buffer_add(cell, text_between(digits, format_double(digits, variance)));
}

static void read_ranks(struct reader *reader)
{
	struct spread times = {0}, sync_times = {0};

	while (reader_next(reader)) {
		spread_add(&times, reader->rank.totals.time, 1);
		spread_add(&sync_times, reader->rank.totals.sync_time, 1);
	}
	reader->input->line = 0;
	if (reader->records == 0)
		return;
	buffer_add_string(&reader->profile.facts[FACT_SYNC], reader->profile.sync ? "1" : "0");
	fill_variance(reader, FACT_VARIANCE, times);
	fill_variance(reader, FACT_SYNC_VARIANCE, sync_times);
}

static bool has_row(struct reader *reader, bool allow_truncated)
{
	struct input *input = reader->input;

	if (input->failure)
		return input->cut && allow_truncated && !reader->profile.job_damaged &&
		       reader->profile.facts[FACT_MODULES].size > 0;
	if (reader->profile.job_damaged)
		return input_fail(input, "the job record is damaged");
	if (reader->profile.facts[FACT_RANKS].size == 0)
		return input_fail(input, "the text lacks the comments that describe the job");
	return true;
}

void job_extract(struct extraction *job, void *argument)
{
	const struct extract_options *options = argument;
	struct reader reader;

	reader_start(&reader, &job->input);
	read_ranks(&reader);
	if (has_row(&reader, options->allow_truncated)) {
		struct buffer *row = extract_row(job);

		for (size_t i = 0; i < FACT_COUNT; i++)
			row_text(row, buffer_text(&reader.profile.facts[i]));
		row_end(row);
		extract_commit(job);
		reader_warn_if_partial(&reader);
	}
	reader_free(&reader);
}
