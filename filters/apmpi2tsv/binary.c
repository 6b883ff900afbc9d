#include "filters/apmpi2tsv/binary.h"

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
	return header_word(&binary->header, binary->record + offset);
}

/* Copies `count` numbers of 8 bytes, integers or doubles, and moves `*offset` past them. */
static inline void take_words(const struct binary *binary, size_t *offset, void *to, size_t count)
{
	for (size_t i = 0; i < count; i++, *offset += 8) {
		uint64_t word = word_at(binary, *offset);

		memcpy((char *)to + 8 * i, &word, 8);
	}
}

/* False if the input ends first. A file is not read on the way: traces can fill gigabytes. */
static bool move_to(struct binary *binary, uint64_t offset)
{
	uint64_t distance = offset - binary->position;
	off_t from, to;

	binary->position = offset;
	if (!input_extent(binary->input, &from, &to))
		return input_skip(binary->input, distance) == distance;
	bool within = distance <= (uint64_t)(to - from);
	input_select(binary->input, within ? from + (off_t)distance : to, -1);
	return within;
}

static bool points_backwards(struct binary *binary, struct extent apmpi)
{
	return input_fail(binary->input,
	                  "the APMPI region's offset, %" PRIu64
	                  ", points backwards, into an earlier part of the log",
	                  apmpi.offset);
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
	struct input *input = binary->input;

	if (binary->region.state == REGION_CUT)
		return input_fail_cut(input,
		                      "the log is cut short inside its APMPI region, after %" PRIu64
		                      " rank records",
		                      binary->records);
	if (binary->region.state == REGION_DAMAGED)
		return input_fail(
			input,
			"the APMPI region is damaged: it does not decompress after %" PRIu64
			" rank records",
			binary->records);
	if (got > 0)
		input_fail(input,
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
	size_t got = region_read(&binary->region, binary->record, HEADER_RECORD_SIZE);

	if (got == HEADER_RECORD_SIZE && word_at(binary, MAGIC_AT) == APMPI_MAGIC)
		take_header_record(binary);
	else if (overlaps_earlier_region(&binary->header, slot))
		points_backwards(binary, binary->header.modules[slot]);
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
	struct extent apmpi = binary->header.modules[slot];
	uint32_t version = binary->header.module_versions[slot];

	if (version != MODULE_VERSION)
		return input_fail(binary->input, "APMPI module version %" PRIu32 " is unknown",
		                  version);
	if (apmpi.offset < binary->position)
		return points_backwards(binary, apmpi);
	if (!move_to(binary, apmpi.offset))
		return input_fail_cut(
			binary->input,
			"the log is cut short before its APMPI region, at byte %" PRIu64,
			apmpi.offset);
	binary->position = extent_end(apmpi);
	binary->region = region_open(binary->input, binary->header.compression,
	                             binary->position - apmpi.offset);
	return true;
}

void binary_start(struct binary *binary)
{
	binary->region.state = REGION_DONE;
	binary->position = header_read(&binary->header, binary->input, binary->profile);
	if (binary->input->failure)
		return;
	size_t slot = header_apmpi_slot(&binary->header);
	if (slot > 0 && binary->header.modules[slot].length > 0 && open_region(binary, slot))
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
	got += region_read(&binary->region, binary->record + got, RANK_RECORD_SIZE - got);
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

void binary_finish(struct binary *binary)
{
	const struct header *header = &binary->header;
	uint64_t end = binary->position;

	end = extent_end(header->names) > end ? extent_end(header->names) : end;
	for (size_t slot = 1; slot < MOST_SLOTS; slot++)
		if (extent_end(header->modules[slot]) > end)
			end = extent_end(header->modules[slot]);
	if (move_to(binary, end) && header_is_next(binary->input))
		input_fail(binary->input, "a second log follows the first; name each as a FILE");
	/* On to gzip's checksum, and so that the writer of a pipe is not killed. */
	move_to(binary, UINT64_MAX);
}

void binary_free(struct binary *binary)
{
	region_close(&binary->region);
}
