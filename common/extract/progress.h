/* A line on the terminal that says how far a long run has come. */
#ifndef COMMON_EXTRACT_PROGRESS_H
#define COMMON_EXTRACT_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress {
	bool shown;
	int64_t due; /* milliseconds */
};

/* It is shown only if standard error is a terminal and the data goes elsewhere. */
struct progress progress_start(void);

/* Cheap to call often: it draws after the first second, then five times a second. */
void progress_update(struct progress *progress, size_t input, size_t inputs, int64_t bytes);

#endif
