#include "filters/apmpi2tsv/ranks.h"

#include <inttypes.h>

#include "filters/apmpi2tsv/reader.h"

enum {
	MOST_UNCHECKED = 1024 * 1024, /* bytes of rows held back for a checksum */
	MOST_BYTE_WARNINGS = 10,
};

struct conversion {
	struct extraction *job;
	const struct rank_settings *settings;
	struct reader reader;
	struct rows rows;

	int64_t next_rank; /* the first that has no rows yet */
	uint64_t ruined_counts;
	bool checked; /* every row so far has met its checksum */
};

/*
 * A rank's rows wait for the start of the next record, which shows that theirs had the right size,
 * and for their checksum. darshan-convert writes one for the whole region, so there is a limit.
 */
static void add_rank(struct conversion *conversion, const struct rank *rank)
{
	struct extraction *job = conversion->job;

	if (job->rows.size - job->committed >=
	    (conversion->checked ? OUTPUT_BATCH : MOST_UNCHECKED))
		extract_commit(job);
	conversion->settings->add_rows(&conversion->rows, rank);
	conversion->next_rank = rank->number + 1;
}

static void add_idle_ranks(struct conversion *conversion, int64_t end)
{
	const struct profile *profile = &conversion->reader.profile;

	if (!conversion->settings->all || !profile_is_whole(profile) || profile->ranks == 0)
		return;
	while (conversion->next_rank < end)
		add_rank(conversion, &(struct rank){.number = conversion->next_rank});
}

static void watch_bytes(struct conversion *conversion, const struct rank *rank)
{
	for (size_t i = 0; i < CALL_COUNT; i++) {
		const struct tally *tally = &rank->tallies[i];

		if (tally->count == 0 || !calls[i].sized || !conversion->rows.chosen[i] ||
		    tally_bytes_fit_bins(tally))
			continue;
		if (++conversion->ruined_counts <= MOST_BYTE_WARNINGS)
			input_warn(&conversion->job->input,
			           "rank %" PRId64 ", %s: total_bytes %" PRIu64
			           " does not fit the size bins; Darshan miscounts messages of "
			           "2 GiB or more",
			           rank->number, calls[i].name, tally->bytes);
	}
}

static void fail_for_no_ranks(struct reader *reader)
{
	struct buffer *modules = &reader->profile.facts[FACT_MODULES];

	if (reader->profile.partial)
		input_fail(reader->input,
		           "no APMPI data: the module ran out of memory and dropped every record");
	else if (reader->profile.has_apmpi && !reader->is_binary)
		input_fail(reader->input,
		           "the text lists APMPI but has none of its records: darshan-parser was "
		           "built without it, or stopped early; give the log itself");
	else if (modules->size > 0)
		input_fail(reader->input, "no APMPI data; the log has the modules %s",
		           buffer_string(modules));
	else
		input_fail(reader->input, "no APMPI data; the log has no modules");
}

static void warn_of_losses(struct conversion *conversion)
{
	const struct profile *profile = &conversion->reader.profile;
	struct input *input = &conversion->job->input;
	bool all = conversion->settings->all;

	if (conversion->ruined_counts > MOST_BYTE_WARNINGS)
		input_warn(input,
		           "%" PRIu64 " more rows have total_bytes that do not fit their size bins",
		           conversion->ruined_counts - MOST_BYTE_WARNINGS);
	reader_warn_if_partial(&conversion->reader);
	if (profile->job_damaged && !all)
		input_warn(input, "the job record is damaged; this table does not need it");
	else if (profile->ranks == 0 && all)
		input_warn(input,
		           "the job record is %s, so ranks that have no record cannot be added",
		           profile->job_damaged ? "damaged" : "missing");
}

static void end_input(struct conversion *conversion)
{
	struct reader *reader = &conversion->reader;
	struct input *input = reader->input;

	input->line = 0;
	if (reader->records == 0)
		fail_for_no_ranks(reader);
	if (input->failure && !(input->cut && conversion->settings->extract->allow_truncated))
		return;
	if (!input->failure)
		add_idle_ranks(conversion, reader->profile.ranks);
	extract_commit(conversion->job);
	if (reader->records > 0)
		warn_of_losses(conversion);
}

void ranks_extract(struct extraction *job, void *argument)
{
	const struct rank_settings *settings = argument;
	struct conversion conversion = {job, settings,
	                                .rows = {job, &conversion.reader.profile, settings->all}};
	const struct rank *rank = &conversion.reader.rank;

	for (size_t i = 0; i < CALL_COUNT; i++)
		conversion.rows.chosen[i] = extract_matches(job, text_of(calls[i].name));
	reader_start(&conversion.reader, &job->input);
	while (reader_next(&conversion.reader)) {
		add_idle_ranks(&conversion, rank->number);
		add_rank(&conversion, rank);
		conversion.checked = reader_has_checked(&conversion.reader);
		if (settings->add_rows != rows_totals)
			watch_bytes(&conversion, rank);
	}
	end_input(&conversion);
	reader_free(&conversion.reader);
	rows_free(&conversion.rows);
}
