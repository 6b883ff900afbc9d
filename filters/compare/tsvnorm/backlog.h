/* Bytes that wait to be read back once, in order. Past a few megabytes they wait on disk. */
#ifndef TSVNORM_BACKLOG_H
#define TSVNORM_BACKLOG_H

#include "common/io/output.h"

/* A zeroed backlog is empty. */
struct backlog {
	struct buffer latest; /* append records here, and call backlog_advance() after each */

	struct output spool;
	uint64_t spooled, taken;
	struct buffer batch;
};

void backlog_advance(struct backlog *backlog);

/* The next few whole records, padded, until the next call. After the last, it frees the backlog. */
bool backlog_take(struct backlog *backlog, struct text *records);

#endif
