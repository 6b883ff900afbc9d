#include "filters/darshan/apmpi2tsv/reader.h"

#include <inttypes.h>

#include "common/number/format.h"

/* The records can do without the job, so only what depends on its number of ranks is lost. */
static void distrust_job(struct profile *profile)
{
	profile->job_damaged = true;
	profile->ranks = 0;
}

void reader_start(struct reader *reader, struct input *input)
{
	*reader = (struct reader){.rank.number = -1,
	                          .input = input,
	                          .is_binary = header_is_next(input),
	                          .binary = {input, &reader->profile},
	                          .listing = {input, &reader->profile}};
	if (reader->is_binary)
		binary_start(&reader->binary);
	else
		listing_start(&reader->listing);
	if (reader->profile.ranks < 0 || reader->profile.ranks > MOST_RANKS)
		distrust_job(&reader->profile);
}

static bool read_rank(struct reader *reader)
{
	if (reader->input->failure)
		return false;
	if (!reader->is_binary)
		return listing_next(&reader->listing, &reader->rank);
	if (binary_next(&reader->binary, &reader->rank))
		return true;
	if (!reader->input->failure)
		darshan_finish(&reader->binary.log);
	return false;
}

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

static bool next_rank(struct reader *reader)
{
	struct profile *profile = &reader->profile;
	struct rank *rank = &reader->rank;
	int64_t previous = rank->number;

	if (!read_rank(reader))
		return false;
	if (rank->number < 0 || rank->number >= MOST_RANKS)
		return input_fail(reader->input,
		                  "an APMPI record is damaged: its rank, %" PRId64
		                  ", is not from 0 to %d",
		                  rank->number, MOST_RANKS - 1);
	if (rank->number <= previous)
		return input_fail(reader->input,
		                  "the APMPI records are out of order: rank %" PRId64
		                  " follows rank %" PRId64,
		                  rank->number, previous);
	if (profile->ranks > 0 && rank->number >= profile->ranks)
		distrust_job(profile);
	if (rank->totals.time == 0)
		rank->totals = rank_add_up(rank, NULL);
	if (!profile->has_header_record)
		profile->sync |= rank->totals.sync_time != 0;
	spread_add(&reader->times, rank->totals.time, 1);
	spread_add(&reader->sync_times, rank->totals.sync_time, 1);
	reader->records++;
	return true;
}

bool reader_next(struct reader *reader)
{
	if (next_rank(reader))
		return true;
	reader->input->line = 0;
	if (reader->records > 0) {
		buffer_set(&reader->profile.facts[FACT_SYNC],
		           text_of(reader->profile.sync ? "1" : "0"));
		fill_variance(reader, FACT_VARIANCE, reader->times);
		fill_variance(reader, FACT_SYNC_VARIANCE, reader->sync_times);
	}
	return false;
}

void reader_warn_if_partial(const struct reader *reader)
{
	if (reader->profile.partial)
		input_warn(reader->input, "the APMPI module is partial: it ran out of memory, so "
		                          "ranks may be missing");
}

void reader_free(struct reader *reader)
{
	darshan_close(&reader->binary.log);
	profile_free(&reader->profile);
}
