#include "filters/darshan/apmpi2tsv/ranks.h"

#include "filters/darshan/apmpi2tsv/faults.h"

enum { MOST_UNCHECKED = 1024 * 1024 }; /* bytes of rows held back for a checksum */

struct conversion {
	struct extraction *job;
	const struct rank_settings *settings;
	struct reader reader;
	struct rows rows;

	int64_t next_rank; /* the first that has no rows yet */
	bool checked;      /* every row so far has met its checksum */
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

static void end_input(struct conversion *conversion)
{
	struct reader *reader = &conversion->reader;
	struct input *input = reader->input;

	faults_require_ranks(reader);
	if (input->failure && !(input->cut && conversion->settings->extract->allow_truncated))
		return;
	if (!input->failure)
		add_idle_ranks(conversion, reader->profile.ranks);
	extract_commit(conversion->job);
	if (reader->records > 0)
		faults_warn(reader, conversion->settings->all);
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
			faults_watch_bytes(&conversion.reader, conversion.rows.chosen);
	}
	end_input(&conversion);
	reader_free(&conversion.reader);
	rows_free(&conversion.rows);
}
