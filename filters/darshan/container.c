#include "filters/darshan/container.h"

#include <inttypes.h>

enum { METADATA_SIZE = 1024, NANOSECONDS = 1000000000 };

/* The job record: user id, start, end, ranks, job id, metadata, command line, mounts. */

static int64_t take_integer(const struct header *header, const char **at)
{
	*at += 8;
	return (int64_t)header_word(header, *at - 8);
}

static struct number take_time(const struct header *header, const char **at)
{
	int128 seconds = take_integer(header, at);
	int64_t nanoseconds = header->format->has_nanoseconds ? take_integer(header, at) : 0;

	return number_finite(seconds * NANOSECONDS + nanoseconds, -9);
}

/* `at` is the record, which is padded with NULs. */
static void take_job(struct job_record *job, struct header *header, const char *at)
{
	if (header->format->has_nanoseconds && header_word(header, at + 16) >= NANOSECONDS)
		header->format = &early_341; /* those are the seconds of the end */
	job->user = take_integer(header, &at);
	job->start = take_time(header, &at);
	struct number end = take_time(header, &at);
	job->ranks = take_integer(header, &at);
	job->id = take_integer(header, &at);
	job->mounts = text_of(at + METADATA_SIZE);
	job->command = text_cut(&job->mounts, '\n');
	if (number_sign(end) == 0)
		return;
	job->end = end;
	/* Where there are only whole seconds, Darshan counts both the first and the last. */
	end = number_add(end, number_integer(!header->format->has_nanoseconds));
	job->run_time = number_subtract(end, job->start);
}

/* The map does not have the job region, which runs up to whatever comes first. */
static uint64_t job_length(const struct header *header)
{
	uint64_t end = header->names.offset >= header->size ? header->names.offset : UINT64_MAX;

	for (size_t slot = 1; slot < header->format->slots; slot++) {
		struct extent module = header->modules[slot];

		if (module.length > 0 && module.offset >= header->size && module.offset < end)
			end = module.offset;
	}
	return end == UINT64_MAX ? REGION_TO_THE_END : end - header->size;
}

static bool read_job(struct darshan_log *log)
{
	uint64_t length = job_length(&log->header);

	region_start(&log->region, log->input, log->header.compression, length);
	size_t size = region_read(&log->region, log->job_bytes, sizeof log->job_bytes - 1);
	if (log->region.state == REGION_CUT)
		return input_fail_cut(log->input, "the log is cut short inside its job record");
	log->job_damaged = log->region.state == REGION_DAMAGED || size < METADATA_SIZE;
	if (!log->job_damaged)
		take_job(&log->job, &log->header, log->job_bytes);
	log->position = log->header.size + length - log->region.left;
	region_abandon(&log->region);
	return true;
}

bool darshan_open(struct darshan_log *log, struct input *input)
{
	*log = (struct darshan_log){input};
	return header_read(&log->header, input) && read_job(log);
}

/* The other regions. */

/* False if the input ends first. A file is not read on the way: traces can fill gigabytes. */
static bool move_to(struct darshan_log *log, uint64_t offset)
{
	uint64_t distance = offset - log->position + log->region.left;
	off_t from, to;

	region_abandon(&log->region);
	log->position = offset;
	if (distance == 0)
		return true;
	if (!input_extent(log->input, &from, &to))
		return input_skip(log->input, distance) == distance;
	bool within = distance <= (uint64_t)(to - from);
	input_select(log->input, within ? from + (off_t)distance : to, -1);
	return within;
}

bool darshan_fail_backwards(struct darshan_log *log, struct extent extent)
{
	return input_fail(log->input,
	                  "the %s region's offset, %" PRIu64
	                  ", points backwards, into an earlier part of the log",
	                  log->region_name, extent.offset);
}

bool darshan_enter(struct darshan_log *log, const char *name, struct extent extent)
{
	log->region_name = name;
	if (extent.offset < log->position)
		return darshan_fail_backwards(log, extent);
	if (!move_to(log, extent.offset))
		return input_fail_cut(log->input,
		                      "the log is cut short before its %s region, at byte %" PRIu64,
		                      name, extent.offset);
	log->position = extent_end(extent);
	region_start(&log->region, log->input, log->header.compression,
	             log->position - extent.offset);
	return true;
}

bool darshan_check_region(struct darshan_log *log, uint64_t count, const char *things)
{
	if (log->region.state == REGION_CUT)
		return input_fail_cut(log->input,
		                      "the log is cut short inside its %s region, after %" PRIu64
		                      " %s",
		                      log->region_name, count, things);
	if (log->region.state == REGION_DAMAGED)
		return input_fail(log->input,
		                  "the %s region is damaged: it does not decompress after %" PRIu64
		                  " %s",
		                  log->region_name, count, things);
	return true;
}

bool darshan_fail_map(struct darshan_log *log)
{
	return input_fail(log->input, "the header is damaged: its map has lost a part of the log");
}

static bool region_is_next(struct darshan_log *log)
{
	struct text bytes = input_peek(log->input, 3);

	return log->header.compression == COMPRESSION_BZIP2
	               ? text_starts(bytes, "BZh")
	               : text_starts(bytes, "\x78\x9c") || text_starts(bytes, "\x78\xda");
}

bool darshan_finish(struct darshan_log *log)
{
	const struct header *header = &log->header;
	uint64_t end = log->position;

	end = extent_end(header->names) > end ? extent_end(header->names) : end;
	for (size_t slot = 1; slot < MOST_SLOTS; slot++)
		if (header->modules[slot].length > 0 && extent_end(header->modules[slot]) > end)
			end = extent_end(header->modules[slot]);
	bool whole = move_to(log, end);
	if (whole && header_is_next(log->input))
		input_fail(log->input, "a second log follows the first; name each as a FILE");
	else if (whole && region_is_next(log))
		darshan_fail_map(log);
	/* On to gzip's checksum, and so that the writer of a pipe is not killed. */
	move_to(log, UINT64_MAX);
	return whole;
}

void darshan_close(struct darshan_log *log)
{
	region_close(&log->region);
}
