#include "filters/darshan/apmpi2tsv/tables.h"

#include "filters/darshan/apmpi2tsv/overview.h"

enum { DIGITS = 15 }; /* those past them, in a sum of doubles, would only be noise */

const char *const call_columns[] = {
	"call",         "ranks",           "total_time", "count",        "total_bytes",
	"size_0_256",   "size_256_1k",     "size_1k_8k", "size_8k_256k", "size_256k_1m",
	"size_1m_plus", "total_sync_time", "imbalance",  "slow_ranks",   "slow_time",
	"fast_ranks",   "fast_time",       NULL};

static void add_count(struct buffer *row, bool known, uint128 count)
{
	row_number(row, known ? number_integer((int128)count) : (struct number){0});
}

static void add_real(struct buffer *row, bool known, long double value)
{
	row_number(row, known ? number_from_real(value, DIGITS) : (struct number){0});
}

static void add_group(struct buffer *row, bool known, struct group group)
{
	add_count(row, known, (uint128)group.ranks);
	add_real(row, known, group.mean);
}

static void add_call(struct buffer *row, const struct call_sum *sum, bool sync)
{
	row_string(row, sum->call->name);
	row_unsigned(row, sum->callers.count);
	add_real(row, true, sum->time);
	add_count(row, true, sum->count);
	add_count(row, sum->call->sized, sum->bytes);
	for (size_t bin = 0; bin < BIN_COUNT; bin++)
		add_count(row, sum->call->sized, sum->bins[bin]);
	add_real(row, sync && sum->call->synced, sum->sync_time);
	add_real(row, sum->time > 0, sum->imbalance);
	add_group(row, sum->is_split, sum->split.longer);
	add_group(row, sum->is_split, sum->split.shorter);
	row_end(row);
}

void calls_extract(struct extraction *job, void *argument)
{
	const struct extract_options *options = argument;
	struct overview overview = {0};

	overview_read(&overview, &job->input);
	for (size_t i = 0; i < CALL_COUNT; i++) {
		const struct call_sum *sum = &overview.sums[i];

		if (extract_matches(job, text_of(sum->call->name)) && sum->callers.count > 0)
			add_call(extract_row(job), sum, overview.reader.profile.sync);
	}
	if (!job->input.failure || (job->input.cut && options->allow_truncated))
		extract_commit(job);
	overview_free(&overview);
}
