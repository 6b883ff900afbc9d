/* One record of an I/O module, and what can be read from the bytes of each kind. */
#ifndef DARSHAN2TSV_RECORD_H
#define DARSHAN2TSV_RECORD_H

#include "filters/darshan/darshan2tsv/modules.h"
#include "filters/darshan/darshan2tsv/names.h"
#include "filters/darshan/header.h"

enum { SHARED_RANK = -1 };

struct record {
	enum module_id module;
	uint32_t version;
	uint64_t id;
	int64_t rank;
	struct location location;
	union word values[MOST_COUNTERS]; /* in the order of the module's table, if it has one */

	const struct header *header;
	struct buffer bytes; /* as stored; of a DXT record, up to its segments */
	struct buffer daos_location;
};

static inline union word record_word(const struct record *record, size_t offset)
{
	return (union word){header_word(record->header, record->bytes.data + offset)};
}

/*
 * Fills `values` from `bytes`. False for a record that cannot be brought up to date: one of POSIX
 * version 1 that mixes in the calls of streams.
 */
bool record_decode(struct record *record, const struct layout *layout);

/*
 * Sets `location`. DFS and DAOS have a pool and a container for a mount, and DAOS an id for a path.
 */
void record_locate(struct record *record, const struct file_names *names);

void record_free(struct record *record);

/* A value of a record that varies in size. Its name depends on the record, and it may be text. */
struct metric {
	struct text name, value; /* the value is empty if it was not recorded */
	const char *unit;
};

struct metric_sink {
	void (*take)(void *context, struct metric metric);
	void *context;
};

/* `format` gives the name. For an integer, -1 is "not recorded". */
__attribute__((format(printf, 4, 5))) void sink_text(struct metric_sink *sink, struct text value,
                                                     const char *unit, const char *format, ...);
__attribute__((format(printf, 4, 5))) void sink_integer(struct metric_sink *sink, int64_t value,
                                                        const char *unit, const char *format, ...);

#endif
