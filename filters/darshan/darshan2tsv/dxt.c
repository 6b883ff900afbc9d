#include "filters/darshan/darshan2tsv/dxt.h"

enum { HOST_AT = 24, HOST_SIZE = 64, WRITES_AT = 88, READS_AT = 96 };
enum { OFFSET, LENGTH, START, END, THREAD, FIELD_COUNT };

struct text dxt_host(const struct record *record)
{
	const char *host = record->bytes.data + HOST_AT;

	return (struct text){host, strnlen(host, HOST_SIZE)};
}

uint128 dxt_segment_count(const struct record *record)
{
	return (uint128)record_word(record, WRITES_AT).bits + record_word(record, READS_AT).bits;
}

static bool has_threads(const struct record *record)
{
	return record->version >= (record->module == DXT_POSIX ? 2 : 3);
}

static bool has_offsets(const struct record *record)
{
	return record->module == DXT_POSIX || record->version >= 2;
}

size_t dxt_segment_size(const struct record *record)
{
	return sizeof(union word) * (has_threads(record) ? FIELD_COUNT : THREAD);
}

struct segment dxt_decode(const struct record *record, uint64_t index, const char *bytes)
{
	uint64_t writes = record_word(record, WRITES_AT).bits;
	union word fields[FIELD_COUNT] = {{0}};

	for (size_t i = 0; 8 * i < dxt_segment_size(record); i++)
		fields[i].bits = header_word(record->header, bytes + 8 * i);
	return (struct segment){.is_write = index < writes,
	                        .number = index < writes ? index : index - writes,
	                        .offset = has_offsets(record) ? fields[OFFSET].integer : -1,
	                        .length = fields[LENGTH].integer,
	                        .start = fields[START].real,
	                        .end = fields[END].real,
	                        .has_thread = has_threads(record),
	                        .thread = fields[THREAD].bits};
}
