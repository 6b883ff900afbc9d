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

/* What the name of a file that we read may end in: nothing, or .gz and the like. Ends in NULL. */
extern const char *const signature_endings[];

/* `path` without such an ending. */
struct text signature_plain_name(struct text path);

#endif
