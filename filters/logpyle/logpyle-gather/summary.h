/* A gathered summary being written, which runalyzer reads before and after logpyle 2025.1. */
#ifndef LOGPYLE_GATHER_SUMMARY_H
#define LOGPYLE_GATHER_SUMMARY_H

#include "filters/logpyle/logpyle-gather/runs.h"

struct summary {
	struct writer writer;
	struct runs runs;
	struct dictionary tables;          /* the quantities' names, folded */
	struct quantity_table *quantities; /* by their numbers */
	size_t capacity;
};

/* `path` is an empty file; messages call it `name`. */
void summary_open(struct summary *summary, const char *path, const char *name);

/* Copies a log whose runs are numbered. A fault in the log fails its input. */
void summary_add(struct summary *summary, struct log *log, const char *path);

void summary_close(struct summary *summary);

#endif
