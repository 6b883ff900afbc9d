/*
 * The bytes behind an input: a file, a pipe, memory or a member of an archive, decompressed if
 * they need it. See input.h.
 */
#ifndef COMMON_IO_SOURCE_H
#define COMMON_IO_SOURCE_H

#include <sys/types.h>

#include "common/base/text.h"

enum source_end { SOURCE_OPEN, SOURCE_DONE, SOURCE_CUT, SOURCE_FAILED };

/* What tells a file from all others, under whatever name. */
struct identity {
	uint64_t device, inode;
	uint64_t member; /* its offset in an archive, or 0 */
};

struct source {
	int descriptor; /* -1 for memory */
	bool borrowed;  /* the descriptor is not ours to close */
	bool regular;   /* a file that can be read at any offset, and never keeps us waiting */
	bool started;
	off_t offset, stop, size; /* of a regular file; `stop` is -1 for wherever it ends */
	bool is_folder;
	struct identity identity;
	struct text pending; /* what is left of the memory */
	struct unpacker *unpacker;

	/* In place of a descriptor. It works like source_read_stored(), from `offset`. */
	size_t (*fetch)(struct source *source, char *to, size_t size);
	void *context;

	enum source_end end;
	const char *problem; /* when cut or failed */
};

/* The stored bytes, up to `size` of them. 0 means the end, and `end` says of what kind. */
size_t source_read_stored(struct source *source, char *to, size_t size);

/* The same, decompressed if need be. The first `size` must be SIGNATURE_LONGEST or more. */
size_t source_read(struct source *source, char *to, size_t size);

void source_close(struct source *source);

#endif
