/* A DXT record: each read and write of one rank on one file. The segments follow its head. */
#ifndef DARSHAN2TSV_DXT_H
#define DARSHAN2TSV_DXT_H

#include "filters/darshan/darshan2tsv/record.h"

enum { DXT_HEAD_SIZE = 104, LARGEST_SEGMENT = 40 };

struct segment {
	bool is_write;
	uint64_t number; /* from 0, among the record's writes or among its reads */
	int64_t offset;  /* -1 if it was not recorded */
	int64_t length;
	double start, end;
	bool has_thread;
	uint64_t thread;
};

struct text dxt_host(const struct record *record);
uint128 dxt_segment_count(const struct record *record);
size_t dxt_segment_size(const struct record *record);

/* `index` counts all of the record's segments, and `bytes` are that one's. */
struct segment dxt_decode(const struct record *record, uint64_t index, const char *bytes);

#endif
