/* What Nsight Systems writes: its SQLite export, and the tables of nsys stats as text or CSV. */
#ifndef NSYS2TSV_READER_H
#define NSYS2TSV_READER_H

#include "common/extract/gpu.h"

struct nsys_sink {
	const bool *wants; /* for each kind of work; no other kind is given */
	void (*add)(void *context, const struct gpu_work *work);
	void (*start_run)(void *context);                 /* between two runs of one input */
	void (*use_source)(void *context, size_t source); /* before the rows of a held table */
	void *context;
};

/* `path` is the one that `input` was opened with, or "-". */
void export_read(struct input *input, const char *path, const struct nsys_sink *sink);

/* Adds the rows of the kinds that are wanted to `tables`; see tables.h. */
struct tables;
void stats_read(struct input *input, const bool *wants, struct tables *tables);

#endif
