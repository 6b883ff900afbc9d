#include "filters/darshan/apmpi2tsv/binary.h"

#include <inttypes.h>

#include "common/number/format.h"

/* The region has a header record, unless rank 0 made no call, and one for each rank that did. */
#define APMPI_MAGIC UINT64_C(0x41504d5049)

enum {
	MODULE_VERSION = 1,

	HEADER_RECORD_SIZE = 48,
	MAGIC_AT = 16,
	SYNC_FLAG_AT = 24,
	VARIANCES_AT = 32,

	RANK_AT = 8,
	COUNTERS_AT = 16,
	TIMES_AT = 3184,
	SYNC_TIMES_AT = 4960,
	TOTALS_AT = 5088,
	NODE_AT = 5104,
};

static uint64_t word_at(const struct binary *binary, size_t offset)
{
	return header_word(&binary->log.header, binary->record + offset);
}

/* Copies `count` numbers of 8 bytes, integers or doubles, and moves `*offset` past them. */
static inline void take_words(const struct binary *binary, size_t *offset, void *to, size_t count)
{
	for (size_t i = 0; i < count; i++, *offset += 8) {
		uint64_t word = word_at(binary, *offset);

		memcpy((char *)to + 8 * i, &word, 8);
	}
}

static bool overlaps_earlier_region(const struct header *header, size_t slot)
{
	uint64_t offset = header->modules[slot].offset;

	for (size_t earlier = 1; earlier < slot; earlier++)
		if (header->compression != COMPRESSION_NONE && /* whose regions lie in any order */
		    offset < extent_end(header->modules[earlier]))
			return true;
	return offset < extent_end(header->names);
}

/* Says why the region gave only `got` bytes of a record. Its clean end needs no words. */
static bool ends_here(struct binary *binary, size_t got)
{
	if (darshan_check_region(&binary->log, binary->records, "rank records") && got > 0)
		input_fail(binary->input,
		           "wrong APMPI record size: %zu bytes are left over after %" PRIu64
		           " records of %d bytes",
		           got, binary->records, RANK_RECORD_SIZE);
	return false;
}

static void take_header_record(struct binary *binary)
{
	size_t at = VARIANCES_AT;

	binary->profile->has_header_record = true;
	binary->profile->sync = memcmp(binary->record + SYNC_FLAG_AT, "\0\0\0\0", 4) != 0;
	for (enum fact fact = FACT_VARIANCE; fact <= FACT_SYNC_VARIANCE; fact++) {
		char digits[FORMAT_SIZE];
		double variance;

		take_words(binary, &at, &variance, 1);
		if (variance != 0)
			buffer_set(&binary->profile->facts[fact],
			           text_between(digits, format_double(digits, variance)));
	}
}

/* The magic outweighs an overlap, for which another region's extent may be to blame. */
static void begin_records(struct binary *binary, size_t slot)
{
	size_t got = region_read(&binary->log.region, binary->record, HEADER_RECORD_SIZE);

	if (got == HEADER_RECORD_SIZE && word_at(binary, MAGIC_AT) == APMPI_MAGIC)
		take_header_record(binary);
	else if (overlaps_earlier_region(&binary->log.header, slot))
		darshan_fail_backwards(&binary->log, binary->log.header.modules[slot]);
	else if (got < HEADER_RECORD_SIZE)
		ends_here(binary, got);
	else if (word_at(binary, 0) == RANK_RECORD_ID)
		binary->filled = got;
	else
		input_fail(binary->input,
		           "the region in APMPI's slot holds no APMPI records; the log lists the "
		           "modules %s",
		           buffer_string(&binary->profile->facts[FACT_MODULES]));
}

static bool open_region(struct binary *binary, size_t slot)
{
	uint32_t version = binary->log.header.module_versions[slot];

	if (version != MODULE_VERSION)
		return input_fail(binary->input, "APMPI module version %" PRIu32 " is unknown",
		                  version);
	return darshan_enter(&binary->log, "APMPI", binary->log.header.modules[slot]);
}

static void set_number(struct profile *profile, enum fact fact, struct number number)
{
	char digits[FORMAT_SIZE];

	buffer_set(&profile->facts[fact], text_between(digits, format_number(digits, number)));
}

static void describe_job(struct profile *profile, const struct job_record *job)
{
	profile->ranks = job->ranks;
	profile->unfinished = !number_present(job->end);
	set_number(profile, FACT_JOB_ID, number_integer(job->id));
	set_number(profile, FACT_USER_ID, number_integer(job->user));
	set_number(profile, FACT_START, job->start);
	set_number(profile, FACT_END, job->end);
	set_number(profile, FACT_RUN_TIME, job->run_time);
	set_number(profile, FACT_RANKS, number_integer(job->ranks));
	buffer_set(&profile->facts[FACT_COMMAND], job->command);
}

void binary_start(struct binary *binary)
{
	const struct header *header = &binary->log.header;
	struct profile *profile = binary->profile;

	if (!darshan_open(&binary->log, binary->input))
		return;
	buffer_add_string(&profile->facts[FACT_VERSION], header->format->version);
	header_list_modules(header, false, &profile->facts[FACT_MODULES]);
	header_list_modules(header, true, &profile->facts[FACT_PARTIAL_MODULES]);
	profile->job_damaged = binary->log.job_damaged;
	if (!profile->job_damaged)
		describe_job(profile, &binary->log.job);

	size_t slot = header_find_slot(header, "APMPI");
	profile->has_apmpi = slot > 0 && header_has_module(header, slot);
	profile->partial = slot > 0 && header_is_partial(header, slot);
	if (slot > 0 && header->modules[slot].length > 0 && open_region(binary, slot))
		begin_records(binary, slot);
}

static void take_rank_record(const struct binary *binary, struct rank *rank)
{
	size_t counters = COUNTERS_AT, times = TIMES_AT, sync_times = SYNC_TIMES_AT,
	       totals = TOTALS_AT;

	rank->number = (int64_t)word_at(binary, RANK_AT);
	for (size_t i = 0; i < CALL_COUNT; i++) {
		struct tally *tally = &rank->tallies[i];

		take_words(binary, &counters, &tally->count, 1);
		if (calls[i].sized) {
			take_words(binary, &counters, &tally->bytes, 1);
			take_words(binary, &counters, tally->bins, BIN_COUNT);
		}
		take_words(binary, &times, &tally->total_time, 1);
		take_words(binary, &times, &tally->min_time, 1);
		take_words(binary, &times, &tally->max_time, 1);
		if (calls[i].synced)
			take_words(binary, &sync_times, &tally->sync_time, 1);
	}
	take_words(binary, &totals, &rank->totals.time, 1);
	take_words(binary, &totals, &rank->totals.sync_time, 1);
	memcpy(rank->node, binary->record + NODE_AT, NODE_SIZE);
}

bool binary_next(struct binary *binary, struct rank *rank)
{
	size_t got = binary->filled;

	binary->filled = 0;
	got += region_read(&binary->log.region, binary->record + got, RANK_RECORD_SIZE - got);
	if (got < RANK_RECORD_SIZE)
		return ends_here(binary, got);
	if (word_at(binary, 0) != RANK_RECORD_ID)
		return input_fail(binary->input,
		                  "wrong APMPI record size: no record starts after %" PRIu64
		                  " records of %d bytes",
		                  binary->records, RANK_RECORD_SIZE);
	binary->records++;
	take_rank_record(binary, rank);
	return true;
}
