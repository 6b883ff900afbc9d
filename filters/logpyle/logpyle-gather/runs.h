/*
 * The summary's table `runs`, with a column for each constant. It is held until all logs are read,
 * since they decide its columns. A zeroed one is empty and ready.
 */
#ifndef LOGPYLE_GATHER_RUNS_H
#define LOGPYLE_GATHER_RUNS_H

#include "filters/logpyle/log.h"
#include "filters/logpyle/logpyle-gather/writer.h"

struct runs {
	struct run *items;
	size_t count, capacity;
	struct dictionary names; /* of the constants */
};

/* Takes over the values of the constants that are new to their run. The runs must be numbered. */
void runs_add(struct runs *runs, struct log *log, const char *path);

/* Creates the table, and frees `runs`. */
void runs_write(struct runs *runs, const struct writer *writer);

#endif
