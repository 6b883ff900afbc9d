/* The tables that logpyle2tsv can make of a log. */
#ifndef LOGPYLE2TSV_LISTING_H
#define LOGPYLE2TSV_LISTING_H

#include <pthread.h>

#include "common/extract/extract.h"
#include "filters/logpyle/roster.h"

/* What all inputs share. */
struct session {
	const struct listing *listing;
	bool env;
	pthread_mutex_t lock; /* for `roster` */
	struct roster roster;
};

/* One log being listed. */
struct reading {
	struct extraction *job;
	struct session *session;
	struct log log;
	bool admitted;    /* to the roster */
	bool has_new_run; /* one that no earlier input had */
};

struct listing {
	const char *const *columns;
	void (*add_rows)(struct reading *reading);
};

extern const struct listing samples_listing, constants_listing, quantities_listing,
	messages_listing, timings_listing;

/* The extractor's read(), with a session for its settings. */
void reading_extract(struct extraction *job, void *session);

/*
 * Lets the rows so far go out; false if the log is refused. That may wait on a slow consumer, so no
 * query may be under way: its lock would stall the job that writes the log.
 */
bool reading_commit(struct reading *reading);

#endif
