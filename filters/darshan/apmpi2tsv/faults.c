#include "filters/darshan/apmpi2tsv/faults.h"

#include <inttypes.h>

enum { MOST_BYTE_WARNINGS = 10 };

void faults_watch_bytes(struct reader *reader, const bool chosen[CALL_COUNT])
{
	const struct rank *rank = &reader->rank;

	for (size_t i = 0; i < CALL_COUNT; i++) {
		const struct tally *tally = &rank->tallies[i];

		if (tally->count == 0 || !calls[i].sized || (chosen && !chosen[i]) ||
		    tally_bytes_fit_bins(tally))
			continue;
		if (++reader->ruined_counts <= MOST_BYTE_WARNINGS)
			input_warn(reader->input,
			           "rank %" PRId64 ", %s: total_bytes %" PRIu64
			           " does not fit the size bins; Darshan miscounts messages of "
			           "2 GiB or more",
			           rank->number, calls[i].name, tally->bytes);
	}
}

void faults_require_ranks(struct reader *reader)
{
	struct buffer *modules = &reader->profile.facts[FACT_MODULES];

	if (reader->records > 0)
		return;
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

bool faults_require_job(struct reader *reader)
{
	if (reader->profile.job_damaged)
		return input_fail(reader->input, "the job record is damaged");
	if (reader->profile.facts[FACT_RANKS].size == 0)
		return input_fail(reader->input,
		                  "the text lacks the comments that describe the job");
	return true;
}

void faults_warn(struct reader *reader, bool wants_idle_ranks)
{
	const struct profile *profile = &reader->profile;
	struct input *input = reader->input;

	if (reader->ruined_counts > MOST_BYTE_WARNINGS)
		input_warn(input,
		           "%" PRIu64 " more rows have total_bytes that do not fit their size bins",
		           reader->ruined_counts - MOST_BYTE_WARNINGS);
	reader_warn_if_partial(reader);
	/* The runtime stores a variance only if every rank has a record. */
	if (profile->ranks == 0 && wants_idle_ranks && profile->facts[FACT_VARIANCE].size == 0)
		input_warn(input,
		           "the job record is %s, so ranks after the last record cannot be added",
		           profile->job_damaged ? "damaged" : "missing");
	else if (profile->job_damaged)
		input_warn(input, "the job record is damaged; this table does not need it");
}
