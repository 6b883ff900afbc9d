/*
 * Buffered output. Add to `buffer` with the buffer_ functions. A failed write is exit 1; a closed
 * pipe ends the program quietly. A table goes through table_output(), in table/writer.h.
 */
#ifndef COMMON_IO_OUTPUT_H
#define COMMON_IO_OUTPUT_H

#include "common/base/buffer.h"

enum { OUTPUT_BATCH = 64 * 1024 };

struct output {
	int descriptor;
	const char *name; /* for messages */
	struct buffer buffer;
	void (*inspect)(struct text text); /* optional: sees all that is written, padded */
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

/* Flushes and closes, since a network file system may report a full disk only then. */
void output_close(struct output *output);

#endif
