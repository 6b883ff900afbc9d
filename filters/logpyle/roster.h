/*
 * The runs among a command's inputs, and the ranks of each. Files with the same unique_run_id are
 * one run, whatever their names, and runs are numbered from 1 as they first appear.
 * A zeroed roster is empty and ready.
 */
#ifndef FILTERS_LOGPYLE_ROSTER_H
#define FILTERS_LOGPYLE_ROSTER_H

#include "common/base/options.h"
#include "filters/logpyle/log.h"

struct roster_run {
	const char *first_input;
	int64_t rank_count;
	struct dictionary ranks;
	const char **inputs; /* the name of each rank's */
	size_t capacity;
};

struct roster {
	struct roster_run *runs;
	size_t count;

	struct dictionary ids; /* a run that has none is like no other */
	size_t *run_of_id;
	size_t capacity, id_capacity;
	struct strings names; /* of the inputs */
};

/* Numbers the log's runs and enters its ranks. A rank that is there already fails its input. */
bool roster_admit(struct roster *roster, struct log *log);

/* Numbers the log's runs if all of them are known, and changes nothing else. */
bool roster_recognize(const struct roster *roster, struct log *log);

/* Warns of each run that lacks ranks. */
void roster_warn(const struct roster *roster);

void roster_free(struct roster *roster);

#endif
