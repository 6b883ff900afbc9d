/* Where the bytes of an archive's members are, for archive.c. */
#ifndef COMMON_IO_MEMBER_H
#define COMMON_IO_MEMBER_H

#include "common/io/spill_buffer.h"
#include "common/io/tar.h"

enum storage {
	BYTES_IN_FILE,   /* the archive can be read at any offset */
	BYTES_IN_STREAM, /* the archive's reader has just come to them */
	BYTES_KEPT,      /* a copy that is small enough to keep to the end */
	BYTES_SAVED,     /* a copy until it is dropped */
	BYTES_GONE,
};

struct store {
	struct input *input; /* the archive */
	struct input again;  /* a second reader of it, for what the first has passed */
	struct spill_buffer copies;
	uint64_t kept_size;
};

struct member {
	enum tar_kind kind;
	char *path, *link, *name; /* the last is for messages */
	uint64_t offset, size;    /* in the archive */
	bool is_wanted, is_replaced;

	struct store *store;
	enum storage storage;
	uint64_t saved_at, saved_size; /* among the copies */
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
