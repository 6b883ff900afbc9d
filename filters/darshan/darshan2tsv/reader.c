#include "filters/darshan/darshan2tsv/reader.h"

#include <inttypes.h>

#include "filters/darshan/darshan2tsv/heatmap.h"
#include "filters/darshan/darshan2tsv/lustre.h"

/* Choosing the modules. */

static enum module_id module_in(const struct reader *reader, size_t slot)
{
	const char *name = reader->log.header.format->modules[slot];

	return name ? module_find(text_of(name)) : MODULE_COUNT;
}

/* Of the other modules that have a name, only MDHIM is about I/O. */
static void warn_of_foreign(struct reader *reader, size_t slot)
{
	const char *name = reader->log.header.format->modules[slot];

	if (name && strcmp(name, "MDHIM") != 0)
		return;
	reader->unreadable = true;
	if (name)
		input_warn(reader->input, "the module %s cannot be read, and is left out", name);
	else
		input_warn(reader->input, "the module in slot %zu is unknown, and is left out",
		           slot);
}

static void consider_slot(struct reader *reader, size_t slot)
{
	const struct header *header = &reader->log.header;
	enum module_id module = module_in(reader, slot);
	uint32_t version = header->module_versions[slot];

	if (module == MODULE_COUNT)
		warn_of_foreign(reader, slot);
	else if (header->modules[slot].length > 0 && version <= modules[module].newest)
		reader->present |= 1U << module;
	if (!modules_have(reader->wanted, module))
		return;
	if (header_is_partial(header, slot)) {
		reader->partial |= 1U << module;
		input_warn(reader->input,
		           "the %s module is partial: it ran out of memory and dropped records, so "
		           "its totals are too low",
		           modules[module].name);
	}
	if (header->modules[slot].length == 0)
		return;
	if (modules_have(reader->present, module)) {
		reader->slots_left |= UINT64_C(1) << slot;
		return;
	}
	reader->unreadable = true;
	reader->too_new |= 1U << module;
	input_warn(reader->input,
	           "the %s module's version %" PRIu32 " is unknown, so its records are left out",
	           modules[module].name, version);
}

static void refuse(struct input *input)
{
	bool is_archive = input_is_archive(input);
	struct text start = input_peek(input, 1);

	if (start.size == 0)
		input_fail(input, "the input is empty");
	else if (is_archive)
		input_fail(input, "this is a tar archive; take the log out of it with: tar -xOf");
	else if (start.data[0] == '#' && text_find(start, "darshan log version"))
		input_fail(input, "this is the text of darshan-parser; give the log itself");
	else
		input_fail(input, "not a Darshan log");
}

void reader_start(struct reader *reader, struct input *input, unsigned wanted, enum naming naming)
{
	const struct header *header = &reader->log.header;

	*reader = (struct reader){
		.record.header = header, .input = input, .wanted = wanted, .naming = naming};
	if (!header_is_next(input))
		refuse(input);
	if (input->failure || !darshan_open(&reader->log, input))
		return;
	if (!header_map_is_whole(header)) {
		darshan_fail_map(&reader->log);
		return;
	}
	if (strcmp(header->format->version, "3.20") == 0)
		input_warn(input, "Darshan 3.2.0 wrote this log, and is known to store wrong "
		                  "values in some counters");
	for (size_t slot = 1; slot < header->format->slots; slot++)
		if (header_has_module(header, slot))
			consider_slot(reader, slot);
	if (naming == WITH_NAMES && reader->slots_left)
		file_names_read(&reader->names, &reader->log);
}

/* In an mmap file the regions lie in the order of their first use, not in that of the slots. */
static size_t nearest_slot(const struct reader *reader)
{
	const struct extent *extents = reader->log.header.modules;
	size_t nearest = 0;

	for (size_t slot = 1; slot < MOST_SLOTS; slot++)
		if (reader->slots_left >> slot & 1 &&
		    (!nearest || extents[slot].offset < extents[nearest].offset))
			nearest = slot;
	return nearest;
}

bool reader_next_module(struct reader *reader)
{
	struct record *record = &reader->record;
	size_t slot = nearest_slot(reader);

	if (slot == 0 || reader->input->failure)
		return false;
	reader->slots_left &= ~(UINT64_C(1) << slot);
	reader->records = 0;
	record->module = module_in(reader, slot);
	record->version = reader->log.header.module_versions[slot];
	reader->layout.count = 0;
	if (modules[record->module].counters)
		layout_init(&reader->layout, record->module, record->version);
	return darshan_enter(&reader->log, modules[record->module].name,
	                     reader->log.header.modules[slot]);
}

/* Records. */

static bool fail_damaged(struct reader *reader, const char *how)
{
	return input_fail(reader->input, "the %s region is damaged: after %" PRIu64 " records, %s",
	                  modules[reader->record.module].name, reader->records, how);
}

static bool fail_short(struct reader *reader)
{
	return darshan_check_region(&reader->log, reader->records, "records") &&
	       fail_damaged(reader, "it ends in the middle of one");
}

static bool read_head(struct reader *reader, size_t size)
{
	struct buffer *bytes = &reader->record.bytes;

	bytes->size = 0;
	bytes->size = region_read(&reader->log.region, buffer_reserve(bytes, size), size);
	if (bytes->size < size && (bytes->size > 0 || reader->log.region.state != REGION_DONE))
		fail_short(reader);
	return bytes->size == size;
}

static bool read_tail(struct reader *reader, uint128 size)
{
	struct buffer *bytes = &reader->record.bytes;

	if (size > LARGEST_RECORD)
		return fail_damaged(reader, "one claims a size over 16 MiB");
	size_t got =
		region_read(&reader->log.region, buffer_reserve(bytes, (size_t)size), (size_t)size);
	bytes->size += got;
	return got == size || fail_short(reader);
}

static bool read_bytes(struct reader *reader)
{
	const struct record *record = &reader->record;
	struct segment unread;

	switch (record->module) {
	case LUSTRE:
		return read_head(reader, lustre_head_size(record->version)) &&
		       read_tail(reader, lustre_tail_size(record));
	case HEATMAP:
		return read_head(reader, HEATMAP_HEAD_SIZE) &&
		       read_tail(reader, heatmap_tail_size(record));
	case DXT_POSIX:
	case DXT_MPIIO:
		while (reader->records > 0 && reader_next_segment(reader, &unread))
			continue;
		reader->next_segment = 0;
		return !reader->input->failure && read_head(reader, DXT_HEAD_SIZE);
	default:
		return read_head(reader, reader->layout.record_size);
	}
}

bool reader_next(struct reader *reader)
{
	struct record *record = &reader->record;

	while (!reader->input->failure && read_bytes(reader)) {
		record->id = record_word(record, 0).bits;
		record->rank = record_word(record, 8).integer;
		if (record->rank < SHARED_RANK || record->rank >= MOST_RANKS)
			return fail_damaged(reader, "one has no possible rank");
		reader->records++;
		if (record_decode(record, &reader->layout)) {
			record_locate(record, &reader->names);
			reader->total_records++;
			return true;
		}
		reader->mixed_records++;
	}
	return false;
}

bool reader_next_segment(struct reader *reader, struct segment *segment)
{
	const struct record *record = &reader->record;
	char bytes[LARGEST_SEGMENT];
	size_t size = dxt_segment_size(record);

	if (reader->next_segment == dxt_segment_count(record))
		return false;
	if (region_read(&reader->log.region, bytes, size) < size)
		return fail_short(reader);
	*segment = dxt_decode(record, reader->next_segment++, bytes);
	return true;
}

/* The end. */

void reader_warn_of_none(struct reader *reader, const char *what)
{
	struct buffer list = {0};

	if (reader->input->failure)
		return;
	header_list_modules(&reader->log.header, false, &list);
	input_warn(reader->input, "no %s; the log has %s%s", what,
	           list.size > 0 ? "the modules " : "no modules", buffer_string(&list));
	buffer_free(&list);
}

void reader_finish(struct reader *reader)
{
	struct input *input = reader->input;

	if (reader->mixed_records > 0)
		input_warn(input,
		           "left out %" PRIu64 " POSIX records of Darshan 3.0 that mix in the "
		           "calls of streams, as darshan-parser does",
		           reader->mixed_records);
	if (input->failure)
		return;
	bool whole = darshan_finish(&reader->log);
	if (reader->names.damaged)
		input_fail(input, "the name region is damaged, so the records lack their paths");
	else if (reader->log.job_damaged)
		input_fail(input,
		           "the job record is damaged, so the job and its mounts are unknown");
	else if (!whole)
		input_fail_cut(input, "the log is cut short, after the modules that were read");
}

void reader_free(struct reader *reader)
{
	record_free(&reader->record);
	file_names_free(&reader->names);
	darshan_close(&reader->log);
}
