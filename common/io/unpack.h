/* Decompresses a source; a large file, on a thread of its own. */
#ifndef COMMON_IO_UNPACK_H
#define COMMON_IO_UNPACK_H

#include "common/io/signature.h"
#include "common/io/source.h"

/* Takes over the reading of `stored`, of which `first` has been read already. */
struct unpacker *unpacker_start(const struct source *stored, const struct signature *format,
                                struct text first);

/* Like source_read(). When it returns 0 it has set `*end` and `*problem`. */
size_t unpacker_read(struct unpacker *unpacker, char *to, size_t size, enum source_end *end,
                     const char **problem);

void unpacker_free(struct unpacker *unpacker);

#endif
