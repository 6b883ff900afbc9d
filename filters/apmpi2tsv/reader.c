#include "filters/apmpi2tsv/reader.h"

#include <inttypes.h>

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
		binary_finish(&reader->binary);
	return false;
}

bool reader_next(struct reader *reader)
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
	reader->records++;
	return true;
}

void reader_warn_if_partial(const struct reader *reader)
{
	if (reader->profile.partial)
		input_warn(reader->input, "the APMPI module is partial: it ran out of memory, so "
		                          "ranks may be missing");
}

void reader_free(struct reader *reader)
{
	binary_free(&reader->binary);
	profile_free(&reader->profile);
}
