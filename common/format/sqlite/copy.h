/*
 * A private copy of a database in $TMPDIR. SQLite needs one to read what comes through a pipe or
 * compressed, and to undo a killed job's last commit without writing to the job's own files.
 */
#ifndef COMMON_FORMAT_SQLITE_COPY_H
#define COMMON_FORMAT_SQLITE_COPY_H

#include "common/io/input.h"

struct copy {
	char *folder, *path;
	uint64_t size;
};

/*
 * Copies the rest of `input`, and the -journal and -wal files of those paths that are not NULL.
 * A failure goes to `input`. Remove the copy either way.
 */
struct copy copy_make(struct input *input, const char *journal, const char *wal);

/* What SQLite has opened stays readable. */
void copy_remove(struct copy *copy);

#endif
