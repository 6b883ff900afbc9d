/*
 * The I/O records of a Darshan log, in the order in which they are stored:
 *
 *	reader_start(&reader, &input, COUNTER_MODULES, WITH_NAMES);
 *	while (reader_next_module(&reader))
 *		while (reader_next(&reader))
 *			use(&reader.record);
 *	reader_finish(&reader);
 *	reader_free(&reader);
 *
 * Faults are left in the input. What cannot be read, and what is partial, draws a warning.
 */
#ifndef DARSHAN2TSV_READER_H
#define DARSHAN2TSV_READER_H

#include "filters/darshan/darshan2tsv/dxt.h"

enum { LARGEST_RECORD = 16 * 1024 * 1024, MOST_RANKS = 1000000000 };

enum naming { WITHOUT_NAMES, WITH_NAMES };

struct reader {
	struct darshan_log log;
	struct record record;
	struct layout layout;   /* of the current module, if it has counters */
	unsigned partial;       /* the set of modules that dropped records */
	unsigned present;       /* the set that has records of a known version, wanted or not */
	unsigned too_new;       /* the set of wanted modules whose version is unknown */
	bool unreadable;        /* a module is of an unknown kind or version */
	uint64_t total_records; /* of all modules so far */
	uint64_t impossible;    /* values that were reported as such */

	struct input *input;
	unsigned wanted;
	enum naming naming;
	struct file_names names;
	uint64_t slots_left; /* a bit for each that is still to be read */
	uint64_t records, mixed_records, next_segment;
};

/* Reads up to the first module of the set `wanted`. The reader must not move afterwards. */
void reader_start(struct reader *reader, struct input *input, unsigned wanted, enum naming naming);

/* Sets the record's module and version, and the layout. A module may be left unread. */
bool reader_next_module(struct reader *reader);
bool reader_next(struct reader *reader);

/* The next segment of a DXT record. Those that are not asked for are passed over. */
bool reader_next_segment(struct reader *reader, struct segment *segment);

/* False while the latest record is part of a compressed stream whose checksum is still to come. */
static inline bool reader_has_checked(const struct reader *reader)
{
	return !reader->log.region.in_stream;
}

/* Unless the input has failed, warns that the log has no `what`, and names its modules. */
void reader_warn_of_none(struct reader *reader, const char *what);

/* After the last module: passes over the rest, and fails on bad names or a bad job record. */
void reader_finish(struct reader *reader);

void reader_free(struct reader *reader);

#endif
