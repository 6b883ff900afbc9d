/*
 * A binary Darshan 3 log, read in one forward pass so that a pipe will do:
 *
 *	if (darshan_open(&log, &input) && darshan_enter(&log, "POSIX", log.header.modules[slot])) {
 *		while (region_read(&log.region, record, size) == size)
 *			records++;
 *		darshan_check_region(&log, records, "records");
 *	}
 *	darshan_finish(&log);
 *	darshan_close(&log);
 *
 * Regions are entered in the order of their offsets. Faults are left in the input.
 */
#ifndef FILTERS_DARSHAN_CONTAINER_H
#define FILTERS_DARSHAN_CONTAINER_H

#include "common/number/number.h"
#include "filters/darshan/header.h"

enum { JOB_RECORD_SIZE = 4096 };

struct job_record {
	int64_t id, user, ranks;
	struct number start;         /* Unix time */
	struct number end, run_time; /* missing in the mmap file of a job that did not finish */
	struct text command;
	struct text mounts; /* a line for each: the type, a tab, the mount point */
};

struct darshan_log {
	struct input *input;
	struct header header;
	struct job_record job; /* zeroed if damaged */
	bool job_damaged;      /* which is no failure, since the records can do without it */
	struct region region;  /* the one last entered */

	const char *region_name;
	uint64_t position;                   /* in the log; while a region is open, of its end */
	char job_bytes[2 * JOB_RECORD_SIZE]; /* with room to read on to the checksum */
};

/* Reads the header and the job record. Close the log even if this fails; it must not move. */
bool darshan_open(struct darshan_log *log, struct input *input);

/* Passes over what lies before the region, and opens it. `name` is for messages. */
bool darshan_enter(struct darshan_log *log, const char *name, struct extent extent);

/* Fails, with the words for a region that starts inside an earlier one. */
bool darshan_fail_backwards(struct darshan_log *log, struct extent extent);

/* After a short read: fails if the region is cut or damaged, and says how far it was good. */
bool darshan_check_region(struct darshan_log *log, uint64_t count, const char *things);

/* Fails, with the words for a header that does not list every region. */
bool darshan_fail_map(struct darshan_log *log);

/* Passes over the rest, and fails if a log or region follows. False if the log ends too early. */
bool darshan_finish(struct darshan_log *log);

/* A zeroed log may be closed too. */
void darshan_close(struct darshan_log *log);

#endif
