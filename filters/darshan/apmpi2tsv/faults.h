/* What is wrong with a profile that could be read, and how that is said. */
#ifndef APMPI2TSV_FAULTS_H
#define APMPI2TSV_FAULTS_H

#include "filters/darshan/apmpi2tsv/reader.h"

/* Warns of ruined byte counts among the latest rank's chosen calls, or among all for NULL. */
void faults_watch_bytes(struct reader *reader, const bool chosen[CALL_COUNT]);

/* The rest come after the last rank. These two fail if there was none, or no job record. */
void faults_require_ranks(struct reader *reader);
bool faults_require_job(struct reader *reader);

/* `wants_idle_ranks`: the result should count those that have no record. */
void faults_warn(struct reader *reader, bool wants_idle_ranks);

#endif
