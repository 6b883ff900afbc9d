/* Compressed and packed files, known by their first bytes. */
#ifndef COMMON_IO_SIGNATURE_H
#define COMMON_IO_SIGNATURE_H

#include "common/io/decoder.h"

enum { SIGNATURE_LONGEST = 10, TAR_BLOCK = 512 };

struct signature {
	struct text start; /* ? stands for any byte */
	const char *name;
	enum codec codec;    /* CODEC_COUNT for one that we never read */
	const char *refusal; /* the message, if we cannot read it */
};

/* The format of a file that starts so, or NULL. `*unsure` says that more bytes are needed. */
const struct signature *signature_find(struct text start, bool *unsure);

/* Whether these bytes start with a tar header whose checksum is right. */
bool signature_is_tar(struct text start);

/*
 * What may follow a file's name, up to a NULL: nothing, or .gz and the like. Those that we cannot
 * read are there too, so that such a file gets its refusal and is not passed over.
 */
extern const char *const signature_endings[];

/* `path` without such an ending. */
struct text signature_plain_name(struct text path);

/* Whether its name is that of an archive of many files. */
bool signature_names_archive(struct text path);

#endif
