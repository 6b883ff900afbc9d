/* Where the bytes of an archive's members are, for archive.c. */
#ifndef COMMON_IO_MEMBER_H
#define COMMON_IO_MEMBER_H

#include "common/io/output.h"
#include "common/io/tar.h"

enum place {
	PLACE_FILE,   /* the archive can be read at any offset */
	PLACE_STREAM, /* the archive's reader has just come to them */
	PLACE_MEMORY,
	PLACE_SPOOL,
	PLACE_GONE,
};

struct store {
	struct input *input; /* the archive */
	struct input again;  /* a second reader of it, for what the first has passed */
	struct buffer memory;
	struct output spool;
};

struct member {
	enum tar_kind kind;
	char *path, *link, *name; /* the last is for messages */
	uint64_t offset, size;    /* in the archive */
	bool is_wanted, is_replaced;

	struct store *store;
	enum place place;
	uint64_t saved_at, saved_size; /* in memory or in the spool */
};

/* Whether a copy of the member fits in what is left of the memory that we allow. */
bool member_fits_memory(const struct member *member);

/* Copies a member that is in the stream, and still unread. */
void member_save(struct member *member);

/* Gives back the disk that a copy takes. */
void member_drop(struct member *member);

/* A member that is gone is read again if the archive is a named file; else this fails. */
bool member_open(struct member *member, const char *name, struct input *file);

void store_free(struct store *store);

#endif
