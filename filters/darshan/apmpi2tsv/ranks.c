#include "filters/darshan/apmpi2tsv/tables.h"

#include "common/io/spill_buffer.h"
#include "filters/darshan/apmpi2tsv/faults.h"

enum { MOST_UNCHECKED = 1024 * 1024 }; /* bytes of rows held back for a checksum */
enum { MOST_UNVOUCHED = 65536 };       /* idle ranks in a row */

struct conversion {
	struct extraction *job;
	const struct rank_settings *settings;
	struct reader reader;
	struct rows rows;
	struct spill_buffer held; /* ranks, while it is not known which calls need zeros */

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

	/* Only the job's number of ranks can vouch for a damaged record's. */
	if (conversion->settings->sparse || !profile_is_whole(profile) ||
	    (profile->ranks == 0 && end - conversion->next_rank > MOST_UNVOUCHED))
		return;
	while (conversion->next_rank < end)
		add_rank(conversion, &(struct rank){.number = conversion->next_rank});
}

/* The tallies of the calls that were made follow it. */
struct held_rank {
	int64_t number;
	char node[NODE_SIZE + 1];
	bool made[CALL_COUNT];
};

static void hold_rank(struct conversion *conversion, const struct rank *rank)
{
	struct buffer *tail = &conversion->held.tail;
	struct held_rank held = {rank->number};

	memcpy(held.node, rank->node, sizeof held.node);
	for (size_t i = 0; i < CALL_COUNT; i++) {
		held.made[i] = conversion->rows.chosen[i] && rank->tallies[i].count > 0;
		conversion->rows.filled[i] |= held.made[i];
	}
	buffer_add(tail, TEXT_OF_OBJECT(held));
	for (size_t i = 0; i < CALL_COUNT; i++)
		if (held.made[i])
			buffer_add(tail, (struct text){(const char *)&rank->tallies[i],
			                               sizeof(struct tally)});
	spill_buffer_advance(&conversion->held);
}

static void add_held_ranks(struct conversion *conversion)
{
	struct spill_reader reader = {&conversion->held};
	struct rank rank = {0};

	conversion->checked = true;
	for (struct held_rank held; spill_reader_copy(&reader, &held, sizeof held);) {
		rank.number = held.number;
		memcpy(rank.node, held.node, sizeof rank.node);
		for (size_t i = 0; i < CALL_COUNT; i++)
			if (held.made[i])
				spill_reader_copy(&reader, &rank.tallies[i], sizeof(struct tally));
			else if (conversion->rows.filled[i])
				rank.tallies[i] = (struct tally){0};
		add_idle_ranks(conversion, rank.number);
		add_rank(conversion, &rank);
	}
	spill_reader_close(&reader);
}

static void end_input(struct conversion *conversion)
{
	struct reader *reader = &conversion->reader;
	struct input *input = reader->input;

	faults_require_ranks(reader);
	if (input->failure && !(input->cut && conversion->settings->extract->allow_truncated))
		return;
	add_held_ranks(conversion);
	if (!input->failure)
		add_idle_ranks(conversion, reader->profile.ranks);
	extract_commit(conversion->job);
	if (reader->records > 0)
		faults_warn(reader, !conversion->settings->sparse);
}

void ranks_extract(struct extraction *job, void *argument)
{
	const struct rank_settings *settings = argument;
	struct conversion conversion = {job, settings, .rows = {job, &conversion.reader.profile}};
	const struct rank *rank = &conversion.reader.rank;
	bool lists_calls = settings->add_rows != rows_totals;

	for (size_t i = 0; i < CALL_COUNT; i++) {
		conversion.rows.chosen[i] = extract_matches(job, text_of(calls[i].name));
		conversion.rows.filled[i] = settings->all;
	}
	reader_start(&conversion.reader, &job->input);
	while (reader_next(&conversion.reader)) {
		if (lists_calls && !settings->all && !settings->sparse) {
			hold_rank(&conversion, rank);
		} else {
			add_idle_ranks(&conversion, rank->number);
			add_rank(&conversion, rank);
		}
		conversion.checked = reader_has_checked(&conversion.reader);
		if (lists_calls)
			faults_watch_bytes(&conversion.reader, conversion.rows.chosen);
	}
	end_input(&conversion);
	reader_free(&conversion.reader);
	rows_free(&conversion.rows);
	spill_buffer_free(&conversion.held);
}
