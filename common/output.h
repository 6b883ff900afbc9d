/*
 * Buffered output. Add to `buffer` with the buffer_ and row_ functions. A failed write is exit 1;
 * a closed pipe ends the program quietly.
 */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include "common/row.h"

enum { OUTPUT_BATCH = 64 * 1024 };

struct output {
	int descriptor;
	const char *name; /* for messages */
	struct buffer buffer;
};

struct output output_standard(void);

/* Creates or empties `path`; messages call it `name`. See staging.h for whole-or-nothing files. */
struct output output_create(const char *path, const char *name);

/* Writes `text` at once, ahead of anything in the buffer. */
void output_write(const struct output *output, struct text text);

void output_flush(struct output *output);

/* Adds whole records. Many at once go around the buffer, which spares a copy. */
void output_add(struct output *output, struct text records);

/* Call after each record: writes the buffer out when it is worth a system call. */
static inline void output_advance(struct output *output)
{
	if (output->buffer.size >= OUTPUT_BATCH)
		output_flush(output);
}

static inline void output_end_row(struct output *output)
{
	row_end(&output->buffer);
	output_advance(output);
}

/* Flushes and closes, since a network file system may report a full disk only then. */
void output_close(struct output *output);

#endif
