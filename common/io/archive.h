/*
 * The files of a tar archive, each as an input, in the archive's order. Links lead to what they
 * would in the unpacked tree. A compressed or piped archive is read once through: only what must
 * wait is copied aside, to memory or to $TMPDIR.
 */
#ifndef COMMON_IO_ARCHIVE_H
#define COMMON_IO_ARCHIVE_H

#include "common/io/input.h"

enum interest {
	INTEREST_NONE,
	INTEREST_LATER, /* archive_open_file() may be asked for it */
	INTEREST_WANTED,
};

/* `input` is borrowed, and takes the archive's own failures. */
struct archive *archive_start(struct input *input,
                              enum interest (*choose)(const char *path, const void *context),
                              const void *context);

/*
 * Opens the next wanted file, and returns its path; NULL at the end. `file` may hold a failure.
 * Close it before the next call.
 */
const char *archive_next(struct archive *archive, struct input *file);

/*
 * Opens the file of that path or a compressed copy of it, wherever it comes. Call it before reading
 * from the file that archive_next() gave. False, with `file` not opened, if there is none.
 */
bool archive_open_file(struct archive *archive, const char *path, struct input *file);

void archive_free(struct archive *archive);

#endif
