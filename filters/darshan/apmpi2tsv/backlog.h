/* Ranks that wait for the end of their log, with only the calls that they made. */
#ifndef APMPI2TSV_BACKLOG_H
#define APMPI2TSV_BACKLOG_H

#include "common/io/spool.h"
#include "filters/darshan/apmpi2tsv/profile.h"

/* A zeroed one is empty. What outgrows a few MiB goes to a temporary file. */
struct backlog {
	struct buffer recent;
	struct output spool;
	uint64_t spooled, taken; /* bytes of the spool */
	size_t next;             /* in `recent` */
};

void backlog_add(struct backlog *backlog, const struct rank *rank, const bool chosen[CALL_COUNT]);

/* After the last is added: gives them back in order, without their totals. */
bool backlog_take(struct backlog *backlog, struct rank *rank);

void backlog_free(struct backlog *backlog);

#endif
