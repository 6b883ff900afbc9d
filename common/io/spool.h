/* A nameless file in $TMPDIR, for what must be read again and may not fit in memory. */
#ifndef COMMON_IO_SPOOL_H
#define COMMON_IO_SPOOL_H

#include "common/io/output.h"

/* Write to it as to any output; output_close() removes it. */
struct output spool_create(void);

/* How much has been written to it. */
uint64_t spool_size(struct output *spool);

/* Reads `size` bytes from `offset`, or as many as there are, and returns their number. */
size_t spool_read(struct output *spool, uint64_t offset, void *to, size_t size);

#endif
