/* Where the table goes. No failure to write it disturbs the command that is measured. */
#ifndef RAPL2TSV_DESTINATION_H
#define RAPL2TSV_DESTINATION_H

#include <signal.h>

#include "common/io/output.h"

/* Set at most one of the first two; with neither it is standard output. */
struct destination {
	const char *path;   /* a file, which appears whole at the end */
	const char *reader; /* a shell command, which is given the whole table at the end */

	struct output output;
};

void destination_open(struct destination *destination);

/* Writes as much of the buffer as it can now, and keeps the rest. */
void destination_offer(struct destination *destination);

/* Runs any reader with the signal mask `blocked`, and returns its status, or else 0. */
int destination_close(struct destination *destination, const sigset_t *blocked);

#endif
